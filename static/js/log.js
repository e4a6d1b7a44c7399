// The log's entries: their numbers, their order, and how many of them are unread.
export const log = document.getElementById("log");
export const numberOf = (entry) => Number(entry?.dataset.event ?? 0);

// An entry to show somewhere else, without its controls.
export function copyOf(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  copy.querySelector(".more, .controls-menu")?.remove();
  return copy;
}

// An entry that is revealed may be new to this page. It is sent to the end of the log, and goes to its own place.
document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  for (const task of tasks.filter(({ target, swapSpec }) => target === log && swapSpec.style === "beforeend")) {
    const number = numberOf(task.fragment.firstElementChild);
    const next = [...log.children].find((child) => numberOf(child) <= number);
    if (!next) continue;
    task.target = next;
    task.swapSpec.style = numberOf(next) === number ? "outerHTML" : "beforebegin";
    // It belongs to a page of the log that has not been fetched.
    if (number < Number(next.dataset.before)) task.swapSpec.style = "none";
  }
});

const unread = document.getElementById("unread");
const reader = document.querySelector(".stage")?.dataset.character || null;

let isInView;

function countUnread(entries) {
  const count = Number(unread.textContent) + entries.filter(({ dataset }) => dataset.character !== reader).length;
  unread.textContent = (!isInView && count) || "";
}

if (unread) {
  document.addEventListener("table:news", ({ detail }) => countUnread(detail));
  // The log has a size only while it is in view.
  new ResizeObserver(() => {
    isInView = Boolean(log.offsetParent);
    countUnread([]);
  }).observe(log);
}
