// Only the browser knows the reader's time zone.
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "full" });
let lastDay;
for (const time of document.querySelectorAll("time")) {
  const moment = new Date(time.dateTime);
  const day = calendar.format(moment);
  time.textContent = clock.format(moment);
  if (day !== lastDay) {
    time.parentNode.before(Object.assign(document.createElement("h3"), { textContent: day }));
  }
  lastDay = day;
}

// A download follows the filters as they are set, whether or not the page has caught up.
const filters = document.querySelector("form");
function aimDownloads() {
  const query = new URLSearchParams(new FormData(filters));
  query.set("zone", clock.resolvedOptions().timeZone);
  for (const link of document.querySelectorAll("a[download]")) link.search = query;
}
aimDownloads();
addEventListener("pageshow", aimDownloads);
filters.addEventListener("change", aimDownloads);
filters.elements.public.addEventListener("change", () => filters.requestSubmit());
