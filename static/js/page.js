// Small conveniences that need no server: tabs, suggestions, printing and copying a link.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { show, fills, prints, copies, closes } = button?.dataset ?? {};
  if (show) {
    document.body.dataset.tab = show;
    for (const tab of button.parentNode.querySelectorAll("button")) tab.ariaPressed = tab === button;
  } else if (fills) {
    const field = document.getElementById(fills);
    field.value = button.textContent;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (closes !== undefined) {
    button.closest("details").open = false;
  } else if (prints !== undefined) {
    print();
  } else if (copies) {
    // The clipboard API does not exist on plain HTTP.
    document.getElementById(copies).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// A tap beside a popover closes it, and must not also roll whatever lies there.
let dismissing = false;
addEventListener(
  "pointerdown",
  ({ target }) => {
    dismissing = document.querySelector(":popover-open") && !target.closest(":popover-open, #toast");
  },
  true,
);
addEventListener(
  "click",
  (event) => {
    if (dismissing) {
      event.preventDefault();
      event.stopPropagation();
    }
    dismissing = false;
  },
  true,
);

// The page keeps room to scroll clear of the dock. It never gives any back, which would move it.
let tallest = 0;
const dockWatcher = new ResizeObserver(([{ target }]) => {
  tallest = Math.max(tallest, target.offsetHeight);
  document.documentElement.style.setProperty("--dock", `${tallest}px`);
});
for (const dock of document.querySelectorAll(".dock")) dockWatcher.observe(dock);

// A popover has done its work once a tap in it has been accepted.
document.addEventListener("tap:settled", ({ target, detail: { answer } }) => {
  if (answer?.status < 400) target.closest(":popover-open:not([data-stays])")?.hidePopover();
});
