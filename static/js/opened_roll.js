// The Roll dialog. It opens at once with what the page has of the roll, and then follows the server's version.

import { copyOf, numberOf } from "./log.js";
import { element } from "./messages.js";

const dialog = document.getElementById("roll");
const details = document.getElementById("roll-details");
const question = document.getElementById("roll-question");
let opened;

function load() {
  htmx.ajax("GET", `${dialog.dataset.url}${opened}/`, { source: details, target: details, swap: "innerMorph" });
}

details.addEventListener("refresh", load);

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-opens=roll]")) return;
  const entry = target.closest("article") ?? document.querySelector("#latest .roll");
  const copy = copyOf(entry);
  copy.classList.remove("fresh");
  opened = numberOf(entry);
  details.replaceChildren(element("div", "", { className: "opened" }));
  details.firstChild.append(copy);
  question.replaceChildren();
  load();
});

dialog.addEventListener("tap:settled", ({ detail: { answer } }) => answer?.status < 400 && question.replaceChildren());
// A question comes at the foot of the dialog, which a phone may have scrolled out of sight.
new ResizeObserver(() => question.firstChild && question.scrollIntoView({ block: "nearest" })).observe(question);
