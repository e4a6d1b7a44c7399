// Keeps what is in a `data-keeps-draft` form until it is sent. Forms must ask, so that no secret is kept.
const forms = () => document.querySelectorAll("form[data-keeps-draft]");
const keyOf = (form) => `draft ${form.getAttribute("hx-post")}`;
const fieldsOf = (form) => [...form.elements].filter((field) => field.matches("[name]:not([type=hidden], button)"));
const isTick = (field) => /checkbox|radio/.test(field.type);
const draftOf = (form) => JSON.stringify([...new FormData(form)]);

addEventListener("input", ({ target: { form } }) => {
  if (form?.matches("[data-keeps-draft]")) localStorage.setItem(keyOf(form), draftOf(form));
});
addEventListener("reset", ({ target }) => localStorage.removeItem(keyOf(target)));

// Another tab has sent it.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  for (const form of forms()) if (key === keyOf(form) && !newValue && oldValue === draftOf(form)) form.reset();
});

function restore(form) {
  const stored = localStorage.getItem(keyOf(form));
  const draft = new URLSearchParams(JSON.parse(stored) ?? []);
  for (const field of stored ? fieldsOf(form) : []) {
    const before = draftOf(form);
    if (isTick(field)) field.checked = draft.getAll(field.name).includes(field.value);
    else field.value = draft.get(field.name) ?? field.value;
    if (draftOf(form) !== before) field.closest("details[data-shows-draft]")?.setAttribute("open", "");
  }
}

// A dialog's form arrives when it is opened.
const restored = new WeakSet();
function restoreNew() {
  for (const form of forms()) {
    if (!restored.has(form)) restore(form);
    restored.add(form);
  }
}
restoreNew();
document.addEventListener("htmx:after:swap", restoreNew);

// The drafts of a saved field and of the creation form may outlive their page, which cannot then drop them.
document.addEventListener("outbox:settled", ({ detail: { tap, answer } }) => {
  const key = `draft ${tap.url}`;
  if (answer?.status < 400 && JSON.parse(localStorage.getItem(key))?.sent === tap.key) localStorage.removeItem(key);
});
const sent = sessionStorage.getItem("sent draft");
if (sent !== `draft ${location.pathname}`) localStorage.removeItem(sent);
sessionStorage.removeItem("sent draft");
