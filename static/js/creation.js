// The creation form asks the server for its choices and hints after every change.
const choices = document.getElementById("choices");
let changes = 0;

// A surprise keeps the words that the player has typed, and replaces its own.
document.addEventListener("input", ({ target }) => {
  const kept = document.getElementById("surprise").elements.namedItem(target.name);
  if (kept) kept.value = target.value;
});

choices.addEventListener("input", () => (changes += 1));
choices.addEventListener("htmx:config:request", ({ detail: { ctx } }) => (ctx.changes = changes));

// An answer to earlier choices would undo the later ones, whose own answer is still to come.
choices.addEventListener("htmx:after:request", (event) => {
  if (event.detail.ctx.changes < changes) event.preventDefault();
});

// A field that has been touched ignores the server's value until it is reset.
choices.addEventListener("htmx:after:swap", () => {
  for (const radio of choices.querySelectorAll("[type=radio][checked]")) radio.checked = true;
});
