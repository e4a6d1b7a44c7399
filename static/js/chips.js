// Shows a chip as armed from the moment of its tap. Each chip lists its own states, so no rule is known here.
import { waiting } from "./outbox.js";

const chips = () => [...document.querySelectorAll("[data-badges]")];
const badgesOf = (chip) => ["", ...chip.dataset.badges.split(" ")];
const ownTaps = () => waiting.filter((tap) => tap.page === location.pathname);

// A page can be drawn just before a tap acts, and arrive after the page before it has heard the answer.
function serversState() {
  const panel = document.querySelector("[data-armed]");
  const drawn = { rev: Number(panel.parentNode.dataset.rev), armed: panel.dataset.armed };
  const heard = JSON.parse(sessionStorage.getItem(location.pathname));
  const newest = document.documentElement.dataset.live !== "on" && heard?.rev > drawn.rev ? heard : drawn;
  sessionStorage.setItem(location.pathname, JSON.stringify(newest));
  return JSON.parse(newest.armed);
}

// For each armed chip's key, the index of its state: the server's, then what the waiting taps will make of it.
function states() {
  const state = serversState();
  for (const { data, body } of ownTaps()) {
    const spends = "spendsChips" in data || "rolls" in data;
    for (const { dataset, value } of chips()) {
      if (spends || (data.family && data.family === dataset.family)) state[value] = 0;
    }
    const sent = new URLSearchParams(body);
    if (data.badges) state[sent.get("chip")] = Number(sent.get("state"));
  }
  return state;
}

function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function paint() {
  const state = states();
  const inTray = [];
  for (const chip of chips()) {
    const badge = badgesOf(chip)[state[chip.value] ?? 0];
    chip.setAttribute("aria-pressed", Boolean(badge));
    write(chip.querySelector("b"), badge);
    if (badge && chip.closest("#tray")) inTray.push(`${chip.dataset.label} ${badge}`);
  }
  const tray = document.querySelector(".tray-button");
  tray.classList.toggle("armed", inTray.length > 0);
  write(tray.firstElementChild, inTray.join(", ") || tray.dataset.title);
  const isArming = ownTaps().some(({ data }) => data.badges);
  document.body.classList.toggle("arming", isArming);
}

// A tap names the state that it wants, so it means the same whenever it arrives.
function nameNextState({ detail: { ctx } }) {
  const chip = ctx.request.submitter;
  if (chip?.dataset.badges) ctx.request.body.set("state", ((states()[chip.value] ?? 0) + 1) % badgesOf(chip).length);
}

addEventListener("htmx:config:request", nameNextState, true);
document.addEventListener("outbox:changed", paint);
document.addEventListener("htmx:after:swap", paint);
paint();
