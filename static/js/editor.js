// Edit mode. A field remembers in `was` the text that it started from, so that the server can tell
// when someone else got there first, and so that a live update never replaces unsaved typing.
import { tell } from "./messages.js";

const textOf = (form) => form.querySelector("textarea, [type=text], [type=number]");
const lines = (text) => text.replaceAll("\r\n", "\n");
const isTyped = (form) => textOf(form) && textOf(form).value !== lines(form.elements.was?.value ?? "");
const hasCaret = (form) => document.hasFocus() && textOf(form) === document.activeElement;

const refused = new WeakSet();
const heldBack = new WeakMap();
const isSending = (form) => form.hasAttribute("aria-busy");
const isBusy = (form) => isTyped(form) || hasCaret(form) || isSending(form);

// An entry that someone else removes stays until what is being typed into it has been saved.
const wouldLoseTyping = (list, next) =>
  [...list.querySelectorAll(".saves")].some((form) => isTyped(form) && !next.querySelector(`#${form.id}`));

htmx.registerExtension("editor", {
  htmx_before_morph_node(node, { newNode }) {
    if (node.matches?.(".entries") && wouldLoseTyping(node, newNode)) return false;
    if (!node.matches?.(".saves")) return;
    if (isBusy(node)) {
      heldBack.set(node, newNode.outerHTML);
      return false;
    }
    heldBack.delete(node);
    refused.delete(node);
    // A control that has been touched ignores the server's value until it is reset.
    node.reset();
  },
});

function catchUp(form) {
  if (!heldBack.has(form) || isBusy(form)) return;
  htmx.swap({ text: heldBack.get(form), sourceElement: form, target: form, swap: "outerMorph" });
}

document.addEventListener("focusout", ({ target }) => setTimeout(catchUp, 0, target.form));
document.addEventListener("input", ({ target }) => target.form?.querySelector(".saved")?.remove());

// The next save starts from this one's text, unless this one is refused.
document.addEventListener("tap:made", ({ target: form }) => {
  if (form.matches(".saves") && textOf(form)) form.elements.was.value = textOf(form).value;
});

document.addEventListener("tap:settled", ({ target: form, detail: { tap, answer } }) => {
  if (!form.matches(".saves")) return;
  if (answer?.status >= 400) {
    refused.add(form);
    form.elements.was.value = new URLSearchParams(tap.body).get("was");
  } else {
    refused.delete(form);
  }
  catchUp(form);
});

function save(form, text) {
  textOf(form).value = text;
  htmx.trigger(form, "submit");
}

function settleConflict({ form, dataset }) {
  const mine = textOf(form).value;
  const yields = "yields" in dataset;
  form.elements.was.value = dataset.theirs;
  save(form, yields ? dataset.theirs : mine);
  if (yields) tell("Their text has replaced yours.", "Undo", () => save(form, mine));
}

async function leaveFor(address) {
  // Safari keeps the caret in a field when a link is tapped.
  document.activeElement.blur();
  while (document.querySelector(".saves[aria-busy]")) await htmx.timeout(50);
  const forms = [...document.querySelectorAll(".saves, .adder")];
  const unsaved = forms.find((form) => isTyped(form) || refused.has(form));
  if (!unsaved) return location.assign(address);
  unsaved.scrollIntoView({ block: "center" });
  tell("One field is not saved.", "Leave anyway", () => location.assign(address));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-theirs]")) {
    settleConflict(target);
  } else if (target.matches("[data-after-saving]")) {
    event.preventDefault();
    leaveFor(target.href);
  }
});
