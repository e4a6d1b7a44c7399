// File fields. One with `data-sends-to` sends its file as soon as it is chosen, and shows the progress.
// A file is too large for the outbox, so a failed upload says so and is not sent again.
import { element } from "./messages.js";

const STALLED = 45000;
const NOT_SENT = "The picture did not reach the server. Check your connection, and choose it again.";
let sending;

function showError(field, message) {
  document.getElementById(`${field.id}-errors`).replaceChildren(...(message ? [element("li", message)] : []));
}

// Unlike fetch, XMLHttpRequest reports an upload's progress.
function send(field, file) {
  const progress = document.getElementById(`${field.id}-progress`);
  const bar = progress.querySelector("progress");
  const request = new XMLHttpRequest();
  let timer;
  const giveUp = () => {
    request.abort();
    showError(field, NOT_SENT);
  };
  const advance = ({ loaded, total }) => {
    bar.value = loaded / total;
    clearTimeout(timer);
    timer = setTimeout(giveUp, STALLED);
  };
  request.upload.onprogress = advance;
  request.onerror = giveUp;
  request.onload = () => {
    const isPlain = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (request.status < 300) htmx.swap({ text: request.response, sourceElement: bar, target: bar, swap: "none" });
    else if (isPlain) showError(field, request.response);
    else showError(field, request.status === 413 ? "That picture is too large for this server." : NOT_SENT);
  };
  request.onloadend = () => {
    clearTimeout(timer);
    [sending, progress.hidden] = [null, true];
  };
  progress.querySelector("button").onclick = () => request.abort();

  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers:inherited")), "HX-Request": "true" };
  const body = new FormData();
  body.append(field.name, file);
  request.open("POST", field.dataset.sendsTo);
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.send(body);
  [sending, progress.hidden] = [request, false];
  advance({ loaded: 0, total: 1 });
}

// The server hangs up on a huge upload before it could draw a page, so the size is checked here too.
document.addEventListener("change", ({ target: field }) => {
  if (!field.matches("[data-max-bytes]")) return;
  const [file] = field.files;
  const message = file?.size > Number(field.dataset.maxBytes) ? field.dataset.tooLarge : "";
  showError(field, message);
  if (field.dataset.sendsTo) {
    sending?.abort();
    if (file && !message) send(field, file);
    field.value = ""; // Choosing the same file again is then a change.
  } else {
    field.setCustomValidity(message);
    field.ariaInvalid = Boolean(message);
  }
});

addEventListener("beforeunload", (event) => {
  if (sending) event.preventDefault();
});
