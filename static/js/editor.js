// Edit mode: what the page adds to its fields.
import { isSending, isTyped, isUnsaved, savingForms } from "./fields.js";
import { tell } from "./messages.js";

const PATIENCE = 2000;
const heldBack = new Map();

// An entry that someone else removes stays until what is being typed into it has been saved.
htmx.registerExtension("editor", {
  htmx_before_morph_node(node, { newNode }) {
    if (!node.matches?.(".entries")) return;
    heldBack.delete(node);
    if (!savingForms(node).some((form) => isTyped(form) && !newNode.querySelector(`#${form.id}`))) return;
    newNode.dataset.rev = newNode.closest("[data-rev]").dataset.rev;
    heldBack.set(node, newNode.outerHTML);
    return false;
  },
});

document.addEventListener("outbox:settled", () => {
  for (const [list, text] of [...heldBack]) htmx.swap({ text, sourceElement: list, target: list, swap: "outerMorph" });
});

// A suggestion fills in the field that goes with it, which can still be changed.
document.addEventListener("input", ({ target }) => {
  const other = target.form?.elements[target.dataset.brings];
  const isChosen = ({ value }) => value.toLowerCase() === target.value.trim().toLowerCase();
  if (other) other.value = [...target.list.options].find(isChosen)?.dataset.answer ?? other.value;
});

async function leaveFor(address) {
  // Safari keeps the caret in a field when a link is tapped.
  document.activeElement.blur();
  const deadline = Date.now() + PATIENCE;
  while (savingForms().some(isSending) && Date.now() < deadline) await htmx.timeout(50);
  const unsaved = savingForms().find(isUnsaved) ?? [...document.querySelectorAll(".adder")].find(isTyped);
  if (!unsaved) return location.assign(address);
  unsaved.scrollIntoView({ block: "center" });
  tell("One field is not saved.", "Leave anyway", () => location.assign(address));
}

document.addEventListener("click", (event) => {
  if (!event.target.matches("[data-after-saving]")) return;
  event.preventDefault();
  leaveFor(event.target.href);
});
