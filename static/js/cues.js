// How the table gets someone's attention: the tab's title, a tip the first time, and sound and vibration.
import { element } from "./messages.js";

const TIP = 10000;
const stage = document.querySelector(".stage");
const mine = stage.dataset.character || null;
const plainTitle = document.title;
const wanted = () => [...document.querySelectorAll(".stage [data-wanted], .knock")];
let known = wanted();
let senses;

// The first roll, complication and hit each explain themselves, once for each browser.
function explain(subject) {
  const tip = document.getElementById("tips")?.content.querySelector(`[data-tip=${subject}]`);
  if (!tip || localStorage.getItem(`tip ${tip.textContent}`) || document.hidden) return;
  localStorage.setItem(`tip ${tip.textContent}`, "seen");
  const line = element("p", tip.textContent, { className: `tip about-${subject}` });
  document.querySelector(".tip")?.remove();
  stage.append(line);
  setTimeout(() => line.remove(), TIP);
  addEventListener("click", () => line.remove(), { once: true, capture: true });
}

const signal = (kind, entry) => senses?.then(({ announce }) => announce(kind, entry));

document.addEventListener("table:news", ({ detail: entries }) => {
  const hit = entries.find(({ dataset }) => dataset.victim === mine);
  // A page that catches up on many rolls makes the noise of one.
  const roll = entries.filter((entry) => entry.matches(".roll")).pop();
  if (hit) {
    explain("hit");
    signal("hit");
  } else if (roll) {
    const isOwn = roll.dataset.character === mine;
    // Initiative has no verdict to explain, and nor has a blind roll.
    if (isOwn && roll.querySelector(".verdict strong:not(:empty)")) explain("roll");
    signal(isOwn ? "roll" : "other-roll", roll);
  }
});

function follow() {
  const prompts = wanted();
  document.title = prompts.length ? `● ${prompts[0].dataset.wanted} · ${plainTitle}` : plainTitle;
  if (prompts.some((prompt) => !known.includes(prompt))) signal("wanted");
  known = prompts;
  if (document.querySelector(".strip .complication") && !document.querySelector(".tip")) explain("complication");
}

document.addEventListener("htmx:after:swap", follow);
document.addEventListener("visibilitychange", follow);
follow();

// Sound and vibration are off until asked for, and their script is fetched only then.
for (const button of document.querySelectorAll("[data-sense]")) {
  const { sense } = button.dataset;
  const show = () => {
    button.setAttribute("aria-pressed", sense in localStorage);
    if (sense in localStorage) senses ??= import(button.parentNode.dataset.module);
  };
  button.hidden = sense === "vibration" && !("vibrate" in navigator);
  button.onclick = () => {
    if (sense in localStorage) localStorage.removeItem(sense);
    else localStorage.setItem(sense, "on");
    show();
    if (sense in localStorage) signal("wanted");
  };
  show();
}
