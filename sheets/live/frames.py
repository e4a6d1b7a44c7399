"""Server-sent events on the wire."""


def frame(data: str, *, event: str = "", place: str = "") -> bytes:
    """Every line of the data gets its prefix, so that no text can start a field of its own."""
    head = (f"event: {event}\n" if event else "") + (f"id: {place}\n" if place else "")
    body = data.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
    return f"{head}data: {body}\n\n".encode()


BEAT = frame("live", event="beat")
"""Sent first and then every few seconds, so a page can tell a silent stream from a calm one."""

RESET = frame("reset", event="reset")
"""What follows replaces everything that the page has, whatever its numbers."""

PARTED = frame("This character has been retired or handed over.", event="parted")
