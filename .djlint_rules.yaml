# The formatter leaves a long line alone when it cannot break it without changing the page.
- rule:
    name: S001
    message: Line is longer than 120 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
