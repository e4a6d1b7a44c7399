// Fields that save themselves, through the outbox. A text's `defaultValue` is what the person started from, and each
// save carries it, so that the server can merge. Until it is accepted, a text is also kept as a draft.
import { element } from "./messages.js";
import { post, waiting } from "./outbox.js";

const PAUSE = 1000;
const states = new WeakMap();

export const savingForms = (within = document) => [...within.querySelectorAll("[data-saves]")];
const textOf = (form) => form.querySelector("textarea, [type=text], [type=number]");
const draftKey = (form) => `draft ${form.dataset.saves}`;
const hasCaret = (form) => document.hasFocus() && textOf(form) === document.activeElement;
const lastSave = (form) => stateOf(form).earlier.slice(-1)[0];
const say = (form, ...parts) => form.querySelector(".status").replaceChildren(...parts);
const sayProgress = (form, text, more = "") => say(form, element("small", text, { className: `progress ${more}` }));

// `earlier` lists the saves that have no answer yet, and `heldBack` is an update that would have disturbed typing.
function stateOf(form) {
  if (!states.has(form)) states.set(form, { earlier: [] });
  return states.get(form);
}

export const isSending = (form) => waiting.some((tap) => tap.field === form.id);
export const isTyped = (form) => Boolean(textOf(form)) && textOf(form).value !== textOf(form).defaultValue;
export const isUnsaved = (form) => isTyped(form) || isSending(form) || stateOf(form).isRefused;
const isBusy = (form) => isTyped(form) || isSending(form) || hasCaret(form);
const hasNews = (form) => (lastSave(form) ? lastSave(form).text !== textOf(form).value : isTyped(form));

function keepDraft(form) {
  if (!textOf(form)) return;
  if (!isTyped(form) && !lastSave(form)) return localStorage.removeItem(draftKey(form));
  const { value: text, defaultValue: was } = textOf(form);
  const sent = hasNews(form) ? null : lastSave(form).key;
  localStorage.setItem(draftKey(form), JSON.stringify({ text, was, earlier: stateOf(form).earlier, sent }));
}

function restoreDraft(form) {
  const draft = JSON.parse(localStorage.getItem(draftKey(form)));
  if (!draft) return false;
  Object.assign(stateOf(form), { earlier: draft.earlier, heldBack: form.outerHTML });
  Object.assign(textOf(form), { defaultValue: draft.was, value: draft.text });
  return true;
}

function send(form) {
  const { earlier } = stateOf(form);
  const body = new URLSearchParams(new FormData(form));
  if (textOf(form)) body.set("was", textOf(form).defaultValue);
  for (const { key, text } of earlier) {
    body.append("earlier_key", key);
    body.append("earlier_text", text);
  }
  const label = form.querySelector("legend, label").textContent;
  const where = { url: form.dataset.saves, page: location.pathname, field: form.id };
  const { key } = post({ ...where, body: `${body}`, label, data: {}, timeless: true });
  if (textOf(form)) earlier.push({ key, text: textOf(form).value });
  keepDraft(form);
  form.setAttribute("aria-busy", "true");
  sayProgress(form, "Saving…");
}

function save(form) {
  if (!textOf(form) || hasNews(form)) send(form);
}

// A long text saves in each pause, but one save at a time, so that an outage queues no pile of them.
function saveInPause(form) {
  if (!textOf(form)?.matches("textarea")) return;
  clearTimeout(stateOf(form).timer);
  stateOf(form).timer = setTimeout(() => isSending(form) || save(form), PAUSE);
}

function catchUp(form) {
  const { heldBack } = stateOf(form);
  if (heldBack && !isBusy(form)) htmx.swap({ text: heldBack, sourceElement: form, target: form, swap: "outerMorph" });
}

function on(type, act) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest?.("[data-saves]");
    if (form) act(form, event);
  });
}

on("input", (form) => {
  say(form);
  stateOf(form).isRefused = false;
  keepDraft(form);
  saveInPause(form);
});
on("change", save);
on("submit", (form, event) => {
  event.preventDefault();
  save(form);
});
on("focusout", (form) => setTimeout(catchUp, 0, form));

document.addEventListener("visibilitychange", () => {
  if (document.hidden) savingForms().filter(textOf).forEach(save);
});

document.addEventListener("outbox:settled", ({ detail: { tap, answer } }) => {
  const form = tap.field && document.getElementById(tap.field);
  if (!form) return;
  const state = stateOf(form);
  const index = state.earlier.findIndex(({ key }) => key === tap.key);
  state.isRefused = answer?.status >= 400;
  if (answer && index >= 0) {
    if (!state.isRefused) textOf(form).defaultValue = state.earlier[index].text;
    state.earlier.splice(0, index + 1);
    keepDraft(form);
  }
  if (isSending(form)) return;
  // Another tab heard the answer. Asking again changes nothing, and tells this one.
  if (!answer && lastSave(form)) return send(form);
  form.removeAttribute("aria-busy");
  if (state.isRefused) form.querySelector(".progress")?.remove();
  else if (isTyped(form)) say(form);
  else sayProgress(form, "Saved", "saved");
  if (state.isRefused && answer.text) say(form, element("p", answer.text, { className: "error" }));
  if (textOf(form) && textOf(form).value !== new URLSearchParams(tap.body).get(textOf(form).name)) saveInPause(form);
  setTimeout(catchUp, 0, form);
});

// A field comes alone, as the answer to its save, or in its panel. The older copy loses.
function isCurrent(field, copy) {
  const [form, state] = [field.firstElementChild, stateOf(field.firstElementChild)];
  const revision = copy.closest("[data-rev]").dataset.rev;
  if (Number(revision) < Number(field.dataset.rev)) return false;
  if (copy.dataset.rev) state.answered = copy.firstElementChild.outerHTML;
  else if (state.answered !== copy.firstElementChild.outerHTML) form.querySelector(".saved")?.remove();
  copy.dataset.rev = revision;
  return true;
}

htmx.registerExtension("fields", {
  htmx_before_morph_node(node, { newNode }) {
    if (node.matches?.(".saves")) return isCurrent(node, newNode);
    if (!node.matches?.("[data-saves]")) return;
    stateOf(node).heldBack = isBusy(node) && newNode.outerHTML;
    if (isBusy(node)) return false;
    stateOf(node).isRefused = false;
    // A control that has been touched ignores the server's value until it is reset.
    node.reset();
  },
});

// The outbox takes up the taps of earlier pages first.
const restored = savingForms().filter(restoreDraft);
addEventListener("pageshow", () => restored.forEach(send), { once: true });
// A field that arrives later, as in a dialog, takes up its draft then.
htmx.onLoad((arrived) => {
  if (!arrived.querySelectorAll || arrived === document.body) return;
  const unseen = savingForms(arrived).filter((form) => !states.has(form));
  unseen.filter(restoreDraft).forEach(send);
});
