// Shows a chip as armed from the moment of its tap. Each chip lists its own states, so no rule is known here.
import { waiting } from "./outbox.js";

const chips = () => [...document.querySelectorAll("[data-chip]")];

// For each chip's key, the index of its state: the server's, then what the waiting taps will make of it.
function states() {
  const all = chips();
  const state = Object.fromEntries(all.map(({ dataset }) => [dataset.chip, Number(dataset.state)]));
  for (const { data, body } of waiting.filter((tap) => tap.page === location.pathname)) {
    for (const { dataset } of all) {
      if ("spendsChips" in data || (data.family && data.family === dataset.family)) state[dataset.chip] = 0;
    }
    if (data.chip in state) state[data.chip] = Number(new URLSearchParams(body).get("state"));
  }
  return state;
}

function paint() {
  const state = states();
  for (const chip of chips()) {
    const index = state[chip.dataset.chip];
    const badge = chip.dataset.badges.split(" ")[index - 1] ?? "";
    chip.setAttribute("aria-pressed", index > 0);
    if (chip.querySelector("b").textContent !== badge) chip.querySelector("b").textContent = badge;
  }
  document.body.classList.toggle(
    "arming",
    waiting.some(({ data }) => data.chip),
  );
}

// A tap names the state that it wants, so it means the same whenever it arrives.
addEventListener(
  "htmx:config:request",
  ({ target: { dataset }, detail }) => {
    if (!dataset.chip) return;
    const next = (states()[dataset.chip] + 1) % (dataset.badges.split(" ").length + 1);
    detail.ctx.request.body.set("state", next);
  },
  true,
);

document.addEventListener("outbox:changed", paint);
document.addEventListener("htmx:after:swap", paint);
