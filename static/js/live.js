// The stream: one connection, resumed from the last event heard, and paused while the tab is hidden.
import { isOurs, tell } from "./taps.js";

const SILENCE = 10000;
const ECHO = 1500;
const status = document.getElementById("live");
const announced = new Set();
let after = Number(status.dataset.after);
let openedAt = after;
let source, timer, ended;

function show(text, state) {
  if (status.className !== state) Object.assign(status, { textContent: text, className: state });
}

function wait(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

function hangUp() {
  clearTimeout(timer);
  source?.close();
}

function connect() {
  hangUp();
  if (document.hidden || ended) return;
  source = new EventSource(`${status.dataset.stream}&after=${after}`);
  source.onmessage = hear;
  source.onerror = lose;
  source.addEventListener("beat", () => {
    show("Live", "on");
    wait(SILENCE, lose);
  });
  source.addEventListener("reset", startAfresh);
  source.addEventListener("leave", ({ data }) => {
    hangUp();
    location.assign(data);
  });
  source.addEventListener("gone", ({ data }) => end(data));
  source.addEventListener("parted", ({ data }) => end(data, new URL("..", source.url)));
  wait(SILENCE, lose);
}

function hear({ data, lastEventId }) {
  wait(SILENCE, lose);
  after = Number(lastEventId);
  openedAt ??= after;
  htmx.swap({ text: data, sourceElement: status, target: status, swap: "none" });
  for (const follower of document.querySelectorAll("[data-follows-table]")) {
    if (follower.offsetParent) htmx.trigger(follower, "refresh");
  }
}

function lose() {
  const refused = source.readyState === EventSource.CLOSED;
  hangUp();
  show("Not live", "off");
  wait(500 + Math.random() * 1500, connect);
  if (refused) askWhy(source.url);
}

// A tap that is answered with nothing shows through the stream, unless the stream is dead.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => (ctx.heard = after));
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status === 204 && ctx.heard === after) wait(ECHO, connect);
});

// An EventSource does not say why it was refused.
async function askWhy(url) {
  const response = await fetch(url, { method: "HEAD" }).catch(() => null);
  if (response && isOurs(response) && [403, 404].includes(response.status)) {
    end("This page is no longer open to you.");
  } else if (response?.status === 429) {
    tell("You have too many pages open at this table. Close some.");
  }
}

function end(message, wayOut = "/") {
  ended = true;
  hangUp();
  show("Not live", "off");
  tell(message, "Leave", () => location.assign(wayOut));
}

// The next message stands in for a newly opened page, whose numbers may even be lower.
function startAfresh() {
  openedAt = null;
  announced.clear();
  for (const panel of document.querySelectorAll("[data-rev]")) panel.dataset.rev = 0;
}

// A tap's answer and the stream race each other. The older copy of a panel loses.
document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  const lines = [];
  for (const { fragment, target, swapSpec } of tasks) {
    const revision = fragment.firstElementChild?.dataset.rev;
    if (Number(revision) < Number(target.dataset.rev)) swapSpec.style = "none";
    for (const entry of fragment.querySelectorAll("[data-event]")) {
      const number = Number(entry.dataset.event);
      if (number <= openedAt || announced.has(number)) continue;
      announced.add(number);
      lines.unshift(entry.dataset.say ?? (entry.firstElementChild ?? entry).textContent);
    }
  }
  if (lines.length) announce(lines.slice(-3).join(". "));
});

function announce(text) {
  const line = Object.assign(document.createElement("span"), { textContent: text });
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 3000);
}

// "Older entries" is replaced by what it fetches, so it hands the focus to the first of them.
document.addEventListener("htmx:before:swap", ({ target, detail: { tasks } }) => {
  if (!target.matches?.("#log > button:focus")) return;
  const first = tasks[0].fragment.querySelector("article");
  if (!first) return;
  first.tabIndex = -1;
  setTimeout(() => first.focus({ preventScroll: true }));
});

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => source && lose());
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", hangUp);
connect();
