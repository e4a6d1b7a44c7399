// A ticked box stays when an update takes its choice away. Without it the form would mean something else, such as
// "everyone". With it the server refuses, and says why.
let ticked = [];

document.addEventListener("htmx:before:swap", () => {
  const labels = [...document.querySelectorAll(".pills > label[id] > :checked")].map((box) => box.parentNode);
  ticked = labels.map((label) => ({ label, list: label.parentNode, form: label.control.form }));
});

document.addEventListener("htmx:after:swap", () => {
  for (const { label, list, form } of ticked.splice(0)) {
    if (label.isConnected || !list.isConnected) continue;
    list.append(label);
    label.classList.add("gone");
    form?.dispatchEvent(new Event("input"));
  }
});

document.addEventListener("change", ({ target }) => target.closest(".gone")?.remove());
