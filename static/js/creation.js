// The creation form asks the server for its choices and hints after every change.
const choices = document.getElementById("choices");
const form = choices.closest("form");
const surprise = document.getElementById("surprise");
const draftKey = `draft ${location.pathname}`;
let changes = 0;

// A surprise keeps the words that the player has typed, and replaces its own.
document.addEventListener("input", ({ target }) => {
  const kept = surprise.elements.namedItem(target.name);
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
  keepDraft();
});

function keepDraft() {
  const answers = new FormData(form);
  for (const name of ["csrfmiddlewaretoken", "tap"]) answers.delete(name);
  localStorage.setItem(draftKey, JSON.stringify(Object.fromEntries(answers)));
}

// The choices depend on each other, so the server draws them again from the draft.
function restoreDraft(values) {
  for (const name of ["name", "concept"]) {
    if (form.elements[name].value === values[name]) continue;
    form.elements[name].value = values[name];
    surprise.elements[name].value = values[name];
  }
  htmx.ajax("POST", form.action, { source: choices, target: choices, swap: "outerMorph", values });
}

form.addEventListener("input", keepDraft);
form.addEventListener("submit", () => sessionStorage.setItem("sent draft", draftKey));
surprise.addEventListener("submit", () => localStorage.removeItem(draftKey));

const draft = JSON.parse(localStorage.getItem(draftKey));
const error = form.querySelector(".errorlist");
if (error) {
  form.querySelector("[aria-invalid]")?.focus();
  error.scrollIntoView({ block: "center" });
} else if (draft) {
  restoreDraft(draft);
} else if (location.search) {
  keepDraft();
}
