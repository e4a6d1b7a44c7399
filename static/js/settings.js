// A field in a panel follows the table, except while it holds words that have not been saved.
const isKept = (field) => field.matches("[data-keeps-typing]");

document.addEventListener("input", ({ target }) => {
  if (isKept(target)) target.toggleAttribute("hx-morph-skip", target.value !== target.defaultValue);
});

document.addEventListener("tap:settled", ({ target, detail: { tap, answer } }) => {
  const sent = new URLSearchParams(tap.body);
  for (const field of [...(target.elements ?? [])].filter(isKept)) {
    if (answer?.status < 400 && sent.get(field.name) === field.value) field.removeAttribute("hx-morph-skip");
  }
});

// The list of seats is drawn once for all of a seat's devices, so only this one knows its place and its time zone.
function personalise() {
  const { ownDevice } = document.querySelector("[data-own-device]").dataset;
  const own = document.getElementById(`device-${ownDevice}`);
  own?.querySelector("mark").removeAttribute("hidden");
  own?.querySelector("button").setAttribute("hidden", "");
  for (const time of document.querySelectorAll(".device time")) {
    const when = new Date(time.dateTime);
    const isToday = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
  }
}
document.addEventListener("htmx:after:swap", personalise);
personalise();
