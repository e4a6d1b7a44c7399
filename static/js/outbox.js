// The outbox: one ordered queue of taps, which outlives the page. Each request carries every tap that has no answer
// yet. The server acts on each key once and in order, so a repeat is harmless and no tap waits for an earlier answer.
import { element, isOurs } from "./messages.js";

const DEADLINE = 5000;
const PAUSES = [300, 1000, 2000];
const SLOW = 1000;
const TOO_OLD = 30000;
// Browsers allow six connections to a host, and streams hold some of them.
const AT_ONCE = 3;
// A request that outlives its page can be no larger.
const KEEPALIVE_BYTES = 20000;

const bar = document.getElementById("outbox");
const { url, seat } = bar?.dataset ?? {};
const prefix = `tap ${url} ${seat} `;
const requests = new Set();
let count = 0;
let failures = 0;
let trouble = "";
let retry;

// crypto.randomUUID does not exist on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("");
const sender = newKey();

export const hasOutbox = Boolean(bar);

// Oldest first. Each has a `key`, `url`, `body`, `label` and `time`, and may be `timeless`: right to send at any age.
export let waiting = [];

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));
const isTooOld = (tap) => !tap.timeless && Date.now() - tap.time > TOO_OLD;
const keep = (tap) => localStorage.setItem(prefix + tap.key, JSON.stringify(tap));

export function post(fields) {
  takeUpStored();
  count += 1;
  const tap = { ...fields, key: `${sender}-${count}`, made: Date.now(), time: Date.now() };
  waiting.push(tap);
  keep(tap);
  send();
  return tap;
}

// `answer` is missing if the tap was discarded, or was settled by another tab, where it has probably acted.
function settle(tap, answer, isDiscarded = false) {
  if (!waiting.includes(tap)) return;
  waiting = waiting.filter((other) => other !== tap);
  localStorage.removeItem(prefix + tap.key);
  emit("settled", { tap, answer, isDiscarded });
}

function sendable() {
  const held = waiting.findIndex(isTooOld);
  return held < 0 ? [...waiting] : waiting.slice(0, held);
}

async function send() {
  clearTimeout(retry);
  const taps = sendable();
  const request = { taps, control: new AbortController() };
  draw();
  const isUnderWay = [...requests].some((other) => other.taps.includes(taps[taps.length - 1]));
  if (!taps.length || isUnderWay || requests.size >= AT_ONCE) return;
  requests.add(request);
  const answers = await exchange(request).catch(() => []);
  requests.delete(request);
  trouble = "";
  for (const [index, answer] of answers.entries()) {
    if (answer.again) trouble = answer.text;
    else settle(taps[index], answer);
  }
  failures = taps.some((tap) => waiting.includes(tap)) ? failures + 1 : 0;
  clearTimeout(retry);
  retry = setTimeout(send, failures && PAUSES[Math.min(failures, PAUSES.length) - 1]);
  draw();
}

async function exchange({ taps, control }) {
  const body = new URLSearchParams({ taps: JSON.stringify(taps.map(({ key, url, body }) => ({ key, url, body }))) });
  const size = `${body}`.length;
  // A long text gets time to go up a slow link.
  const deadline = setTimeout(() => control.abort(), DEADLINE + size / 10);
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers:inherited")), "HX-Request": "true" };
  try {
    const keepalive = document.hidden && size < KEEPALIVE_BYTES;
    const response = await fetch(url, { method: "POST", headers, body, keepalive, signal: control.signal });
    if (!isOurs(response) && response.status !== 413) return [];
    if (response.ok) return await response.json();
    const refusal = { status: response.status, text: await response.text() };
    // A seat that is gone and a tap that is too large are final. After anything else the taps may still get through.
    if (response.status === 413) return [refusal];
    return response.status === 404 ? taps.map(() => refusal) : [{ ...refusal, again: true }];
  } finally {
    clearTimeout(deadline);
  }
}

// Gives up on requests that may be stuck on a dead connection, and tries afresh.
export function hurry() {
  for (const { control } of requests) control.abort();
  requests.clear();
  failures = 0;
  send();
}

// What is behind an old tap shares its fate, or a roll could go without the chip that was discarded before it.
const heldBack = () => waiting.slice(sendable().length).filter((tap) => !tap.timeless);

function button(label, act) {
  const onclick = () => {
    heldBack().forEach(act);
    send();
  };
  return element("button", label, { onclick });
}

const choices = [
  button("Send", (tap) => keep(Object.assign(tap, { time: Date.now() }))),
  button("Discard", (tap) => settle(tap, undefined, true)),
];
const list = element("p", "");

function draw() {
  const held = heldBack();
  const named = (held.length ? held : waiting).map((tap) => tap.label).join(" · ");
  const text = held.length ? `Not sent, or not answered: ${named}` : `Waiting to send: ${named}. ${trouble}`;
  for (const choice of choices) choice.hidden = !held.length;
  bar.hidden = !(waiting.length && (failures || Date.now() - waiting[0].time > SLOW));
  // A screen reader is told only of what is shown.
  if (!bar.hidden && list.textContent !== text) list.textContent = text;
  emit("changed");
}

// Every tab of a seat shares the stored taps, so one that is closed or reloaded loses none.
function takeUpStored() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const stored = keys.map((key) => JSON.parse(localStorage.getItem(key)));
  const isAwaited = (tap) => [...requests].some(({ taps }) => taps.includes(tap));
  for (const tap of waiting.filter((tap) => !(keys.includes(prefix + tap.key) || isAwaited(tap)))) settle(tap);
  waiting.push(...stored.filter((tap) => !waiting.some(({ key }) => key === tap.key)));
  const place = ({ key, made }) => made + Number(key.split("-")[1]) / 1e4;
  waiting.sort((a, b) => place(a) - place(b));
}

function resume() {
  takeUpStored();
  hurry();
}

if (bar) {
  bar.append(list, ...choices);
  setInterval(() => waiting.length && draw(), SLOW / 2);
  addEventListener("pageshow", resume);
  addEventListener("online", hurry);
  addEventListener("storage", ({ key, newValue }) => {
    if (newValue || !waiting.some((tap) => prefix + tap.key === key)) return;
    takeUpStored();
    send();
  });
  document.addEventListener("visibilitychange", () => document.hidden || resume());
  // A page can be tapped before it has finished loading, and a chip counts on from the taps that wait.
  takeUpStored();
}
