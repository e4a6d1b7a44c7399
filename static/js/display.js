// The table screen and the overlay. Nobody scrolls either, so what is shown has to fit.
import { log } from "./log.js";

// How long an entry is new, and so on the overlay. overlay.css fades it out just before.
const FRESH = 10000;
const KEPT = 200;
const SMALLEST = 0.25;
const [board, waiting] = ["board", "waiting"].map((id) => document.getElementById(id));
const isOverlay = document.body.matches(".overlay");

const staged = () => [...log.querySelectorAll("[data-staged]")];
const isFeature = (entry) => entry.matches(".card, .note, .scene");
// A secret roll is a plain line until it is revealed, and then it counts as new.
const keyOf = (entry) => `${entry.id} ${isFeature(entry)}`;
let known = new Set(staged().map(keyOf));
// The ids of the entries that are new.
const recent = new Set();
let spotlightId;

// Everything in a box is sized in em, so one font size scales it.
function shrinkToFit(box) {
  box.style.fontSize = "";
  const usual = Number.parseFloat(getComputedStyle(box).fontSize);
  for (let size = 1; size > SMALLEST && box.scrollHeight > box.clientHeight + 1; size *= 0.95) {
    box.style.fontSize = `${size * usual}px`;
  }
}

function draw() {
  const entries = staged();
  const spotlight = entries.find(({ id }) => id === spotlightId) ?? entries.find(isFeature);
  for (const entry of entries) {
    entry.classList.toggle("spotlight", entry === spotlight && !isOverlay);
    entry.style.fontSize = "";
    entry.hidden = isOverlay && !recent.has(entry.id);
  }
  waiting.hidden = isOverlay || entries.length > 0;
  shrinkToFit(board);
  shrinkToFit(document.getElementById("exhibit"));
  if (spotlight && !isOverlay) shrinkToFit(spotlight);
  const cutOff = entries.filter((entry) => entry.offsetTop + entry.offsetHeight > log.clientHeight);
  for (const entry of cutOff) entry.hidden = entry !== spotlight || isOverlay;
  for (const entry of [...log.children].slice(KEPT)) if (entry !== spotlight) entry.remove();
}

function arrive(entry) {
  entry.classList.add("fresh");
  if (isFeature(entry)) spotlightId = entry.id;
  recent.add(entry.id);
  setTimeout(() => {
    entry.classList.remove("fresh");
    recent.delete(entry.id);
    draw();
  }, FRESH);
}

document.addEventListener("htmx:after:swap", () => {
  const entries = staged();
  for (const entry of entries.reverse()) if (known && !known.has(keyOf(entry))) arrive(entry);
  known = new Set(entries.map(keyOf));
  draw();
});
// What follows a reset is the table's whole state, and none of it has just happened.
document.addEventListener("stream:reset", () => ([known, spotlightId] = [null, null]));
addEventListener("resize", draw);
draw();
