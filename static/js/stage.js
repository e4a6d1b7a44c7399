// The stage shows one thing: what is wanted of you, or else a copy of the log's latest entry.
// Your own result holds it for a few seconds, and a count shows what waits behind.
import { element } from "./messages.js";

const HOLD = 4000;
const TIP = 10000;
const byId = (id) => document.getElementById(id);
const [log, latest, ownResult, behind, details] = ["log", "latest", "own-result", "behind", "roll-details"].map(byId);
const slides = document.querySelector(".slides");
const mine = slides.parentNode.dataset.character;
const plainTitle = document.title;

const numberOf = (entry) => Number(entry?.dataset.event ?? 0);
const entries = () => [...log.querySelectorAll("article")];
const prompts = () => [...slides.querySelectorAll("[data-wanted]")];
const known = new Set(entries().map(numberOf));
let wanted = new Set(prompts().map(({ id }) => id));
let newestAtFirst = numberOf(entries()[0]);
// `own` is the reader's last result, which may have come before the log has it.
let own, shown, holding, tumbling, opened;
let slide = 0;
let unseen = 0;
let unread = 0;

function copyOf(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  copy.querySelector(".more, .controls-menu")?.remove();
  return copy;
}

function draw() {
  const logged = (own && byId(`event-${numberOf(own)}`)) ?? own;
  const newest = log.querySelector("[data-staged]");
  const entry = holding || numberOf(own) > numberOf(newest) ? logged : newest;
  if (entry && entry !== shown && !tumbling) {
    if (
      numberOf(entry) !== numberOf(shown) ||
      !latest.querySelector(".fresh") ||
      entry.dataset.say !== shown.dataset.say
    ) {
      latest.replaceChildren(copyOf(entry));
      latest.firstChild.classList.toggle("fresh", numberOf(entry) !== numberOf(shown) && Boolean(shown || own));
    }
    shown = entry;
  }
  byId("open-roll").hidden = !shown?.matches(".roll") || tumbling;
  byId("open-log").hidden = !shown || shown.matches(".roll");
  const asked = prompts();
  slide = holding || tumbling ? asked.length : Math.min(slide, asked.length);
  if (slide === asked.length && !holding) unseen = 0;
  slides.scrollLeft = slide * slides.clientWidth;
  const count = asked.length - (slide < asked.length) + unseen;
  behind.hidden = !count;
  behind.lastElementChild.textContent = `+${count}`;
  document.title = asked.length ? `● ${asked[0].dataset.wanted} · ${plainTitle}` : plainTitle;
  if (log.offsetParent) unread = 0;
  byId("unread").textContent = unread || "";
}

function release() {
  clearTimeout(holding);
  holding = null;
  slide = 0;
  draw();
}

function hold(entry) {
  clearTimeout(holding);
  [own, holding, tumbling] = [entry, setTimeout(release, HOLD), false];
}

function arrived(entry, isOwn) {
  if (known.has(numberOf(entry))) return;
  known.add(numberOf(entry));
  if (numberOf(entry) < newestAtFirst) return;
  const isHit = entry.dataset.victim === mine;
  if (isOwn || isHit || entry.dataset.character === mine) hold(entry);
  else unread += 1;
  if (own !== entry && "staged" in entry.dataset) unseen += 1;
  if (isHit) happened("hit", entry);
  else if (entry.matches(".roll")) happened(own === entry ? "roll" : "other-roll", entry);
}

function update() {
  const answer = ownResult.firstElementChild;
  answer?.remove();
  if (answer) tumbling = false;
  if (answer) arrived(answer, true);
  for (const entry of entries().reverse()) arrived(entry, false);
  const now = new Set(prompts().map(({ id }) => id));
  if ([...now].some((id) => !wanted.has(id))) {
    slide = 0;
    happened("wanted");
  }
  wanted = now;
  if (document.querySelector(".strip .complication")) explain("complication");
  draw();
}

// Blank dice tumble from the tap until its answer. Only their number is known, and the button has said that.
document.addEventListener("tap:made", ({ detail: { tap, control } }) => {
  if (!("rolls" in tap.data)) return;
  const count = Math.min(control.getAttribute("aria-label")?.match(/, (\d+) di/)?.[1] ?? 2, 10);
  const dice = element("div", "", { className: "dice" });
  dice.append(...Array.from({ length: count }, () => element("span", "", { className: "die" })));
  latest.replaceChildren(element("div", "", { className: "tumbling" }));
  latest.firstChild.append(element("p", `${tap.label}…`), dice);
  [tumbling, shown] = [true, null];
  draw();
});

document.addEventListener("tap:settled", ({ target, detail: { tap, answer } }) => {
  if (answer?.status < 400 && target.closest("#roll")) byId("roll-question").replaceChildren();
  if (!("rolls" in tap.data) || answer?.status < 400) return;
  tumbling = false;
  latest.replaceChildren();
  draw();
});

function loadDetails() {
  const url = `${byId("roll").dataset.url}${opened}/`;
  htmx.ajax("GET", url, { source: details, target: details, swap: "innerMorph" });
}
details.addEventListener("refresh", loadDetails);
details.setAttribute("hx-sync", "this:replace");

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-opens=roll]")) {
    const entry = target.closest("article") ?? shown;
    opened = numberOf(entry);
    details.replaceChildren(element("div", "", { className: "opened" }));
    details.firstChild.append(copyOf(entry));
    byId("roll-question").replaceChildren();
    loadDetails();
  } else if (target.id === "open-log") {
    document.querySelector("[data-show=log]").click();
  } else if (target.closest("#behind")) {
    if (holding) release();
    else slide = (slide + 1) % (prompts().length + 1);
  }
  draw();
});

// The first roll, complication and hit each explain themselves, once for each browser.
function explain(subject) {
  const tip = byId("tips")?.content.querySelector(`[data-tip=${subject}]`);
  if (!tip || localStorage.getItem(`tip ${tip.textContent}`) || document.querySelector(".tip")) return;
  localStorage.setItem(`tip ${tip.textContent}`, "seen");
  const line = element("p", tip.textContent, { className: "tip" });
  document.querySelector(".notices").append(line);
  setTimeout(() => line.remove(), TIP);
  addEventListener("click", () => line.remove(), { once: true, capture: true });
}

// Sound and vibration are off until asked for, and their script is fetched only then.
let senses;
function happened(kind, entry) {
  explain(kind);
  senses?.then(({ announce }) => announce(kind, entry));
}

for (const button of document.querySelectorAll("[data-sense]")) {
  const { sense } = button.dataset;
  const follow = () => {
    button.setAttribute("aria-pressed", sense in localStorage);
    if (sense in localStorage) senses ??= import(button.parentNode.dataset.module);
  };
  button.hidden = sense === "vibration" && !("vibrate" in navigator);
  button.onclick = () => {
    if (sense in localStorage) localStorage.removeItem(sense);
    else localStorage.setItem(sense, "on");
    follow();
    happened("wanted");
  };
  follow();
}

document.addEventListener("stream:reset", () => {
  known.clear();
  [own, newestAtFirst] = [null, Number.POSITIVE_INFINITY];
  document.addEventListener("htmx:after:swap", () => (newestAtFirst = numberOf(entries()[0])), { once: true });
  release();
});
document.addEventListener("htmx:after:swap", update);
addEventListener("resize", draw);
update();
