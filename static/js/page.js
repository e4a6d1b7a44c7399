// Small conveniences that need no server: tabs, dialogs, suggestions, printing and copying a link.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { show, fills, prints, copies, opens, closes } = button?.dataset ?? {};
  if (show) {
    document.body.dataset.tab = show;
    for (const tab of button.parentNode.querySelectorAll("button")) tab.setAttribute("aria-pressed", tab === button);
  } else if (fills) {
    const field = document.getElementById(fills);
    field.value = button.textContent;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (opens) {
    openDialog(opens, button);
  } else if (closes !== undefined) {
    if (button.closest(".dialog")) closeDialog();
    else button.closest("details").open = false;
  } else if (prints !== undefined) {
    print();
  } else if (copies) {
    // The clipboard API does not exist on plain HTTP.
    document.getElementById(copies).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

document.addEventListener("reset", ({ target }) => {
  for (const options of target.querySelectorAll("details.options")) options.open = false;
});

// The open dialog: its `id`, the button that was its `opener`, and the `taps` whose acceptance closes it.
let opened = null;
const dialog = () => opened && document.getElementById(opened.id);
// iOS sends a click only to an element that listens for one.
const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
backdrop.onclick = ({ detail }) => detail > 1 || closeDialog();
// The server draws every dialog closed, so one that is drawn again is reopened before the next frame.
const redraws = new MutationObserver(showDialog);

function openDialog(id, button) {
  const opener = opened?.opener ?? button;
  closeDialog();
  // Android's Back closes the dialog, and not the page, in browsers that have a CloseWatcher.
  opened = { id, opener, taps: new Set(), back: window.CloseWatcher && new window.CloseWatcher() };
  opened.back?.addEventListener("close", closeDialog);
  document.body.dataset.dialog = id;
  document.body.append(backdrop);
  redraws.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  showDialog();
}

function showDialog() {
  const shown = dialog();
  if (!shown) return closeDialog();
  shown.hidden = false;
  shown.setAttribute("aria-modal", "true");
  if (!shown.contains(document.activeElement)) shown.querySelector("[data-closes]").focus({ preventScroll: true });
}

function closeDialog() {
  if (!opened) return;
  redraws.disconnect();
  opened.back?.destroy();
  dialog()?.setAttribute("hidden", "");
  delete document.body.dataset.dialog;
  backdrop.remove();
  opened.opener.focus({ preventScroll: true });
  opened = null;
}

// Tab goes round the dialog, past whatever is hidden or disabled and so refuses the focus.
function moveFocus(backwards) {
  const controls = [...dialog().querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")];
  if (backwards) controls.reverse();
  const next = controls.indexOf(document.activeElement) + 1;
  for (const control of [...controls.slice(next), ...controls]) {
    control.focus();
    if (control === document.activeElement) return;
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeDialog();
  if (event.key !== "Tab" || !opened) return;
  event.preventDefault();
  moveFocus(event.shiftKey);
});
document.addEventListener("tap:made", ({ target, detail: { tap } }) => {
  if (!dialog()?.contains(target)) return;
  if (target.closest("[data-closes-on-tap]")) closeDialog();
  else if (!target.closest("[data-stays]")) opened.taps.add(tap);
});
document.addEventListener("tap:settled", ({ detail: { tap, answer } }) => {
  if (answer?.status < 400 && opened?.taps.has(tap)) closeDialog();
});
