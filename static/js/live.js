// The stream: one connection for each page, resumed from the last event heard.
// "Live" means that the stream has been heard since the page last woke.
import { element, isOurs, tell } from "./messages.js";
import { hurry, newKey, waiting } from "./outbox.js";

const SILENCE = 10000;
const ECHO = 1500;
// A stream beats as it opens. One that has not by now is probably held back by a proxy.
const DOUBT = 2500;
const TICK = 1000;
// Browsers allow six connections to a host, and taps and new pages need some.
const MOST_STREAMS = 4;
const LABELS = { connecting: "Connecting", on: "Live", off: "Not live" };

const status = document.getElementById("live");
const page = newKey();
const announced = new Set();
let place = `${status.dataset.after}-${status.dataset.stamp}`;
let openedAt = Number(status.dataset.after);
let source, timer, doubt, trustsStreams, ended, dismiss;
let polling = status.dataset.polling;

function show(state) {
  if (document.documentElement.dataset.live === state) return;
  document.documentElement.dataset.live = state;
  status.textContent = LABELS[state];
}

function wait(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

function hangUp(state = "off") {
  clearTimeout(timer);
  doubt = null;
  source?.close();
  source = null;
  show(state);
}

const address = () => `${status.dataset.stream}&after=${place}`;

function connect() {
  hangUp(document.documentElement.dataset.live);
  if (ended) return;
  wait(SILENCE, lose);
  if (localStorage.getItem("polls")) return pollAfter(0);
  follow(new EventSource(address()));
  if (!trustsStreams) pollAfter(DOUBT);
}

function pollAfter(milliseconds) {
  const mine = setTimeout(async () => {
    if (doubt !== mine) return;
    const module = await import(polling).catch(() => null);
    // A browser remembers a failed import, so the next try needs another address.
    if (!module) polling += "?";
    else if (doubt === mine) follow(new module.Polls(address, page));
  }, milliseconds);
  doubt = mine;
}

function follow(transport) {
  source?.close();
  source = transport;
  source.addEventListener("message", hear);
  source.addEventListener("error", lose);
  source.addEventListener("streams", () => {
    trustsStreams = true;
    connect();
  });
  source.addEventListener("beat", beat);
  source.addEventListener("reset", startAfresh);
  source.addEventListener("leave", ({ data }) => location.assign(data));
  source.addEventListener("gone", ({ data }) => end(data));
  source.addEventListener("parted", ({ data }) => end(data, new URL("..", source.url)));
}

function beat() {
  doubt = null;
  if (document.documentElement.dataset.live === "off" && waiting.length) hurry();
  dismiss?.();
  show("on");
  wait(SILENCE, lose);
}

function hear({ data, lastEventId }) {
  wait(SILENCE, lose);
  place = lastEventId || place;
  openedAt ??= Number.parseInt(place, 10);
  htmx.swap({ text: data, sourceElement: status, target: status, swap: "none" });
  for (const follower of document.querySelectorAll("[data-follows-table]")) {
    if (!follower.closest("[hidden]")) htmx.trigger(follower, "refresh");
  }
}

// What fetches itself on news would stay behind, under "Live", if that one read failed.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const isAnswered = ctx.text !== undefined && ctx.response.status < 500;
  if (isAnswered || ended || !ctx.sourceElement.matches("[hx-trigger*=refresh]")) return;
  setTimeout(() => htmx.trigger(ctx.sourceElement, "refresh"), 2 * TICK);
});

function lose() {
  if (source?.readyState === EventSource.CLOSED) askWhy(source.url);
  trustsStreams = false;
  hangUp();
  wait(500 + Math.random() * 1500, connect);
}

// An EventSource does not say why it was refused.
async function askWhy(url) {
  const response = await fetch(url, { method: "HEAD" }).catch(() => null);
  if (!(response && isOurs(response))) return;
  if (response.status === 404) end("This table has been deleted, or this browser no longer has a seat at it.");
  if (response.status === 403) end("This page is no longer open to you.", new URL("..", url));
  if (response.status === 429) dismiss = tell("You have too many pages open at this table. Close some.");
}

function end(message, wayOut = "/") {
  ended = true;
  hangUp();
  tell(message, "Leave", () => location.assign(wayOut));
}

// The next message stands in for a newly opened page, whose numbers may even be lower.
function startAfresh() {
  openedAt = null;
  announced.clear();
  document.dispatchEvent(new Event("stream:reset"));
  for (const panel of document.querySelectorAll("[data-rev]")) panel.dataset.rev = 0;
}

// This browser's pages take turns at the streams: those that were looked at last have them.
const listeners = () => JSON.parse(localStorage.getItem("streams") ?? "[]");

function setListening(isListening) {
  const others = listeners().filter((other) => other !== page);
  localStorage.setItem("streams", JSON.stringify(isListening ? [page, ...others].slice(0, MOST_STREAMS) : others));
}

function wake() {
  if (ended) return;
  show("connecting");
  setListening(true);
  connect();
}

addEventListener("storage", ({ key }) => {
  if (key !== "streams" || ended || listeners().includes(page)) return;
  if (listeners().length < MOST_STREAMS) return source ? setListening(true) : wake();
  hangUp();
  dismiss = tell(`A browser can follow only ${MOST_STREAMS} pages at once.`, "Follow this one", wake);
});

// A laptop whose lid was shut says nothing when it wakes, but its clock has jumped.
let tickedAt = Date.now();
setInterval(() => {
  if (Date.now() - tickedAt > SILENCE / 2 && source && !document.hidden) wake();
  tickedAt = Date.now();
}, TICK);

document.addEventListener("visibilitychange", () => {
  tickedAt = Date.now();
  if (!document.hidden) wake();
});
addEventListener("online", () => listeners().includes(page) && connect());
addEventListener("offline", () => source && lose());
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("pagehide", () => {
  hangUp("connecting");
  setListening(false);
});

// A tap that is answered with nothing shows through the stream, unless the stream is dead.
document.addEventListener("tap:made", ({ detail: { tap } }) => (tap.heard = place));
document.addEventListener("tap:settled", ({ detail: { tap, answer } }) => {
  if (answer?.status === 204 && tap.heard === place && source) wait(ECHO, connect);
});

// A tap's answer and the stream race each other. The older copy of a panel loses.
document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  const news = [];
  for (const { fragment, target, swapSpec } of tasks) {
    const revision = fragment.firstElementChild?.dataset.rev;
    if (Number(revision) < Number(target.dataset.rev)) swapSpec.style = "none";
    for (const entry of fragment.querySelectorAll("[data-event]")) {
      const number = Number(entry.dataset.event);
      if (number <= openedAt || announced.has(number)) continue;
      announced.add(number);
      news.unshift(entry);
    }
  }
  if (news.length) document.dispatchEvent(new CustomEvent("table:news", { detail: news }));
});

// "table:news" has each new entry once, oldest first, whether the stream or a tap's answer brought it.
document.addEventListener("table:news", ({ detail: entries }) => {
  const spoken = (entry) => entry.dataset.say ?? (entry.firstElementChild ?? entry).textContent;
  const line = element("span", entries.slice(-3).map(spoken).join(". "));
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), 3000);
});

// "Older entries" is replaced by what it fetches, so it hands the focus to the first of them.
document.addEventListener("htmx:before:swap", ({ target, detail: { tasks } }) => {
  if (!target.matches?.("#log > button:focus")) return;
  const first = tasks[0].fragment.querySelector("article");
  if (!first) return;
  first.tabIndex = -1;
  setTimeout(() => first.focus({ preventScroll: true }));
});

wake();
