// The stage shows one thing: what is wanted of you, or else a copy of the log's latest entry.
// Your own result holds it for a few seconds, and a count shows what waits behind.

import { copyOf, log, numberOf } from "./log.js";
import { element } from "./messages.js";
import "./cues.js";
import "./opened_roll.js";

const HOLD = 4000;
const MOST_TUMBLING = 10;
const byId = (id) => document.getElementById(id);
const [latest, ownResult, behind, endTurn] = ["latest", "own-result", "behind", "end-turn"].map(byId);
const slides = document.querySelector(".slides");
const mine = slides.parentNode.dataset.character || null;
const hint = latest.firstElementChild;

// `held` is the entry or the tumbling dice that hold the stage. `own` is the last result that a tap here was
// answered with, which the log lacks while the stream is down. `chosen` is the slide in view.
let held, timer, own, chosen, drawn;
// The prompts that were waiting when the reader last chose a slide.
let passed = [];
// The numbers of the entries that have arrived and are yet to be drawn, and of the last that has been in view.
const fresh = new Set();
let seen = Number.POSITIVE_INFINITY;

function current() {
  const newest = log.querySelector("[data-staged]");
  const entry = held ?? (numberOf(own) > numberOf(newest) ? own : newest) ?? hint;
  // The log's copy is the one that is kept up to date.
  return byId(`event-${numberOf(entry)}`) ?? entry;
}

function drawLatest(entry) {
  const copy = copyOf(entry);
  if (copy.outerHTML === drawn) return;
  drawn = copy.outerHTML;
  copy.classList.toggle("fresh", fresh.delete(numberOf(entry)));
  copy.classList.toggle("hit", entry.dataset.victim === mine);
  latest.replaceChildren(copy);
  byId("open-roll").hidden = !entry.matches(".roll");
  byId("open-log").hidden = !entry.matches("article:not(.roll)");
}

const wanted = () => [...slides.querySelectorAll("[data-wanted]")];

function draw() {
  const [entry, prompts] = [current(), wanted()];
  drawLatest(entry);
  // A prompt that is in view stays there, so that no other takes its place under a finger.
  if (held) chosen = null;
  else if (!chosen?.isConnected) chosen = prompts[0];
  const index = prompts.includes(chosen) ? prompts.indexOf(chosen) : prompts.length;
  if (index === prompts.length || seen > numberOf(entry)) seen = numberOf(entry);
  const count = prompts.length - (index < prompts.length) + (numberOf(entry) > seen);
  endTurn.hidden = !(held?.matches(".attack") && held.dataset.character === mine && byId("your-turn"));
  behind.hidden = !count || !endTurn.hidden;
  behind.firstElementChild.textContent = count;
  // Measuring makes the browser lay the page out at once, which a lone slide can do without.
  if (prompts.length) slides.scrollLeft = index * slides.getBoundingClientRect().width;
}

// Every hold ends by itself, so dice stop tumbling even if their tap is never answered. `hold()` ends it now.
function hold(entry) {
  clearTimeout(timer);
  held = entry;
  if (entry) timer = setTimeout(() => hold(), HOLD);
  draw();
}

// Only the number of the dice is known before the answer, and the button has said that.
function tumbling(tap, control) {
  const count = Math.min(control.getAttribute("aria-label")?.match(/, (\d+) di/)?.[1] ?? 2, MOST_TUMBLING);
  const dice = element("div", "", { className: "dice" });
  dice.append(...Array.from({ length: count }, () => element("span", "", { className: "die" })));
  const cup = element("div", "", { className: "tumbling", tap });
  cup.append(element("p", `${tap.label}…`), dice);
  return cup;
}

document.addEventListener("tap:made", ({ detail: { tap, control } }) => {
  if ("rolls" in tap.data) hold(tumbling(tap, control));
});
document.addEventListener("tap:settled", ({ detail: { tap, answer } }) => {
  if (held?.tap === tap && answer?.status !== 200) hold();
});

document.addEventListener("table:news", ({ detail: entries }) => {
  for (const entry of entries) {
    fresh.add(numberOf(entry));
    if ([entry.dataset.character, entry.dataset.victim].includes(mine)) hold(entry);
  }
});

document.addEventListener("htmx:after:swap", () => {
  const answer = ownResult.firstElementChild;
  if (answer) {
    own = answer;
    answer.remove();
    hold(answer);
  }
  // Someone who was looking at the latest entry is shown what is newly wanted of them.
  if (chosen === latest.parentNode && wanted().some((prompt) => !passed.includes(prompt))) chosen = null;
  draw();
});

function choose(slide) {
  [chosen, passed] = [slide, wanted()];
  hold();
}

behind.onclick = () => {
  const all = [...wanted(), latest.parentNode];
  choose(all[(all.indexOf(chosen) + 1) % all.length]);
};
endTurn.onclick = () => byId("your-turn").querySelector("button").click();
// The keyboard reaches every prompt, and brings it into view.
slides.addEventListener("focusin", ({ target }) => {
  const prompt = target.closest("[data-wanted]");
  if (prompt) choose(prompt);
});
byId("open-log").onclick = () => {
  const handout = log.querySelector(`#event-${numberOf(latest.firstChild)} .read`);
  (handout ?? document.querySelector("[data-show=log]")).click();
};

document.addEventListener("stream:reset", () => {
  own = null;
  hold();
});
addEventListener("resize", draw);
draw();
