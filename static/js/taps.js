// Turns each htmx POST at a table into a tap in the outbox, shows it as pending, and shows its answer.
import { isOurs, tell } from "./messages.js";
import { hasOutbox, newKey, post, waiting } from "./outbox.js";

const DOUBLE_TAP = 300;
const NO_ANSWER = "The server did not answer. Try that again.";
// For each tap that this page made: its htmx context, and what its fields held.
const made = new Map();
const refusals = new Set();
let dismissRefusal, dismissFailure;

const isTyped = (field) => field.matches("textarea, input:not([type]), [type=text]");
// One form can serve many buttons, and each is pending by itself.
const controlOf = (ctx) => ctx?.request.submitter ?? ctx?.sourceElement;
const pendingAt = (control) => waiting.some((tap) => controlOf(made.get(tap)?.ctx) === control);
const stateOf = (field) => (field.matches("[type=checkbox], [type=radio]") ? "checked" : "value");
const snapshot = (fields) => fields.map((field) => field[stateOf(field)]);

// What the person would call a tap: its button's name, and what they typed.
function labelOf({ sourceElement: source, request }) {
  const control = request.submitter ?? source.querySelector("button") ?? source;
  const name = control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;
  const typed = [...(source.elements ?? [])].find((field) => isTyped(field) && field.value);
  return (control.dataset.label ?? name.split(",")[0].trim()) + (typed ? ` “${typed.value}”` : "");
}

// Fields are emptied at the tap, never at its answer, by which time they may hold the next thing.
function emptyFields({ sourceElement: source, request }) {
  const once = [...document.querySelectorAll("[data-once]")].filter(({ name }) => request.body.has(name));
  const form = source.matches("[data-resets]") ? [...source.elements] : [];
  const fields = [...form, ...once];
  const before = snapshot(fields);
  const unfolded = form.length ? [...source.querySelectorAll("details[open]")] : [];
  if (form.length) source.reset();
  for (const field of once) field.value = "";
  return { fields, before, unfolded, emptied: `${snapshot(fields)}` };
}

const isUntouched = ({ fields, emptied }) => `${snapshot(fields)}` === emptied;

function refill({ fields, before, unfolded }) {
  for (const options of unfolded) options.open = true;
  for (const [index, field] of fields.entries()) field[stateOf(field)] = before[index];
  fields[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}

// Pressed again before its answer, a button or an untouched form is the same tap.
function isRepeat(control, url, body) {
  if (control.matches("[data-repeats], select, input")) return false;
  return waiting.some((tap) => {
    const own = made.get(tap);
    if (controlOf(own?.ctx) !== control) return tap.url === url && tap.body === body;
    return own.ctx.sourceElement.matches("[data-resets]") ? isUntouched(own) : !control.elements || tap.body === body;
  });
}

// Several taps can be refused at once, and each stays named until the next tap.
function tellRefusal(line) {
  refusals.add(line);
  dismissRefusal = tell([...refusals].join(" "), "OK", () => refusals.clear());
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { sourceElement: source, request } = ctx;
  if (!hasOutbox || request.method !== "POST" || source.matches("[data-reads]")) return;
  event.preventDefault();
  const body = `${new URLSearchParams(request.body)}`;
  const control = controlOf(ctx);
  if (isRepeat(control, request.action, body) || (ctx.confirm && !confirm(ctx.confirm))) return;
  dismissRefusal?.();
  refusals.clear();
  const data = { ...(request.form ?? source).dataset, ...control.dataset };
  const page = location.pathname;
  const tap = post({ url: request.action, body, label: labelOf(ctx), page, data, timeless: "timeless" in data });
  made.set(tap, { ctx, ...emptyFields(ctx) });
  control.setAttribute("aria-busy", "true");
  htmx.trigger(source, "tap:made", { tap, control });
});

document.addEventListener("outbox:settled", ({ detail: { tap, answer, isDiscarded } }) => {
  const own = made.get(tap);
  const { sourceElement, target, swap = "none" } = own?.ctx ?? {};
  const source = sourceElement?.isConnected ? sourceElement : document.body;
  const isRefused = answer?.status >= 400;
  const isBack = own && (isRefused || isDiscarded) && isUntouched(own);
  made.delete(tap);
  if (own && !pendingAt(controlOf(own.ctx))) controlOf(own.ctx).removeAttribute("aria-busy");
  if (isBack) refill(own);
  htmx.trigger(source, "tap:settled", { tap, answer });
  if (isRefused && !answer.html) {
    tellRefusal(isBack && own.fields.length ? answer.text : `${tap.label}: ${answer.text}`);
  } else if (isRefused && !isBack && !(tap.timeless && tap.page === location.pathname)) {
    // The form that would show why has moved on, or is gone with its page.
    const reason = new DOMParser().parseFromString(answer.html, "text/html").body.textContent;
    tellRefusal(`${tap.label}: ${reason}`);
  } else if (answer?.html) {
    htmx.swap({ text: answer.html, sourceElement: source, target: target ?? source, swap });
  }
  if (answer?.tells) tell(`${tap.label}: ${answer.tells}`);
  if (own && answer?.goes) location.assign(answer.goes);
  followServer();
});

// A list or box that saves itself shows the server's choice, unless the person's own is still on its way.
function followServer() {
  for (const option of document.querySelectorAll("select[hx-post]:not([aria-busy]) [selected]")) option.selected = true;
  for (const box of document.querySelectorAll("[type=checkbox][hx-post]:not([aria-busy])")) {
    box.checked = box.defaultChecked;
  }
}
document.addEventListener("htmx:after:swap", followServer);

// No error page is ever swapped in. A read that fails says so, if the person asked for it.
function reportRead({ sourceEvent }, failure) {
  if (sourceEvent?.type !== "click" && sourceEvent?.type !== "submit") return;
  dismissFailure?.();
  if (failure) dismissFailure = tell(failure);
}

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const isPlain = ctx.response.headers.get("Content-Type")?.startsWith("text/plain");
  if (ctx.response.status < 400 || (isOurs(ctx.response) && !isPlain)) return reportRead(ctx);
  event.preventDefault();
  reportRead(ctx, isOurs(ctx.response) ? ctx.text : NO_ANSWER);
});
document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx && !ctx.text && reportRead(ctx, NO_ANSWER));

// The second half of a double tap or click is not a tap. iOS counts no taps and calls them a mouse's, so time them.
let touchedAt = -1000;
let lastTouch = {};
addEventListener("touchend", ({ timeStamp }) => (touchedAt = timeStamp), { capture: true, passive: true });
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-repeats])");
    const isTouch = event.timeStamp - touchedAt < DOUBLE_TAP;
    const isQuick = isTouch && lastTouch.button === button && touchedAt - lastTouch.time < DOUBLE_TAP;
    lastTouch = isTouch ? { button, time: touchedAt } : {};
    if (button && (isQuick || event.detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// Nor is a key that is held down.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

// Before iOS 15.4 a submit event does not name its button, whose value htmx must send. Enter clicks one too.
let pressed;
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);
addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && pressed?.form === event.target && pressed.type === "submit") {
      Object.defineProperty(event, "submitter", { value: pressed });
    }
    pressed = null;
  },
  true,
);

// A form that loads a new page has its key from the start, so that pressing it twice acts once.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("input[name=tap]")) input.value = newKey();
});
