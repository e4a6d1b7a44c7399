// A field in a panel follows the table, except while it holds words that have not been saved.
const isKept = (field) => field.matches("[data-keeps-typing]");

document.addEventListener("input", ({ target }) => {
  if (isKept(target)) target.toggleAttribute("hx-morph-skip", target.value !== target.defaultValue);
});

document.addEventListener("tap:settled", ({ target, detail: { tap, answer } }) => {
  const sent = new URLSearchParams(tap.body);
  for (const field of [...(target.elements ?? [])].filter(isKept)) {
    if (answer?.status < 400 && sent.get(field.name) === field.value) field.removeAttribute("hx-morph-skip");
  }
});
