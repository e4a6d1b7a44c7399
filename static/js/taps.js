// Every tap acts once, or says that it did not: keys, retries and failure messages.
const PATIENCE = 4000;
const PAUSES = [300, 1000];
const toast = document.getElementById("toast");

// crypto.randomUUID does not exist on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function tell(message, label = "OK", act = null) {
  const text = Object.assign(document.createElement("p"), { textContent: message });
  const button = Object.assign(document.createElement("button"), { textContent: label });
  button.onclick = () => {
    toast.replaceChildren();
    act?.();
  };
  toast.replaceChildren(text, button);
}

// Sends a tap again, with the same key, until the server itself answers.
async function persist(url, request) {
  for (const pause of [...PAUSES, null]) {
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE) });
      const fromProxy = response.status > 500 && !isOurs(response);
      if (!fromProxy) return new Response((await response.text()) || null, response);
    } catch {}
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
  }
  return new Response("That tap could not be sent, or got no answer.", {
    status: 504,
    headers: { "Content-Type": "text/plain; charset=utf-8" },
  });
}

export const isOurs = (response) => response.headers.has("Content-Security-Policy");
const isText = (response) => response.headers.get("Content-Type")?.startsWith("text/plain");

// A form that is sent again unchanged, before it has been answered, is the same tap.
const unansweredForms = new WeakMap();
function keyFor({ sourceElement, request }) {
  if (!sourceElement.matches("form:not(.saves)")) return newKey();
  const values = `${new URLSearchParams(request.body)}`;
  if (unansweredForms.get(sourceElement)?.values !== values) {
    unansweredForms.set(sourceElement, { values, key: newKey() });
  }
  return unansweredForms.get(sourceElement).key;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  if (ctx.resends) ctx.request.body = ctx.resends;
  else ctx.request.body.set("tap", keyFor(ctx));
  ctx.fetch = persist;
  ctx.dismisses = [...toast.children];
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { raw: response, status } = ctx.response;
  if (status < 400) {
    unansweredForms.delete(ctx.sourceElement);
    // A message that came after this tap was made is about an earlier tap, and is still news.
    for (const part of ctx.dismisses ?? []) part.remove();
    if (ctx.sourceElement.matches("[data-resets]")) ctx.sourceElement.reset();
    if (ctx.request.body) ctx.sourceElement.closest(":popover-open:not([data-stays])")?.hidePopover();
    if (ctx.request.body?.getAll("faces").some(Boolean)) {
      for (const field of document.getElementsByName("faces")) field.value = "";
    }
  } else if (isText(response) || !isOurs(response)) {
    event.preventDefault();
    const message = isText(response) ? ctx.text : "The server could not be reached.";
    const again = () => htmx.ajax("POST", ctx.request.action, resent(ctx));
    status > 500 && ctx.request.body ? tell(message, "Try again", again) : tell(message);
  }
});

function resent({ sourceElement, request }) {
  const source = sourceElement.isConnected ? sourceElement : toast;
  return { source, resends: request.body };
}

document.addEventListener("htmx:error", ({ detail: { error } }) => {
  if (error.name === "TypeError") tell("The server could not be reached.");
});

// A double-click's second click is not a second tap. Safari does not count taps, so time them.
let lastTouch = {};
function isSecondClick(event, button) {
  const quick = lastTouch.button === button && event.timeStamp - lastTouch.at < 300;
  if (event.pointerType !== "touch") return event.detail > 1;
  lastTouch = { button, at: event.timeStamp };
  return event.detail > 1 || quick;
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-repeats])");
    if (button && isSecondClick(event, button)) {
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

addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("input[name=tap]")) input.value = newKey();
});
