// Only the browser knows the reader's time zone.
const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "full" });
const filters = document.querySelector("form");

function showLocalTimes() {
  for (const heading of document.querySelectorAll(".story h4")) heading.remove();
  for (const time of document.querySelectorAll("time[data-day]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString([], { dateStyle: time.dataset.day });
  }
  let lastDay;
  for (const time of document.querySelectorAll("time:not([data-day])")) {
    const moment = new Date(time.dateTime);
    const day = calendar.format(moment);
    time.textContent = clock.format(moment);
    if (day !== lastDay) {
      time.parentNode.before(Object.assign(document.createElement("h4"), { textContent: day }));
    }
    lastDay = day;
  }
}

// Downloads follow the filters as they are set. Until the page without secrets arrives, there is nothing to read.
function followFilters() {
  const query = new URLSearchParams(new FormData(filters));
  query.delete("session");
  query.set("zone", clock.resolvedOptions().timeZone);
  for (const link of document.querySelectorAll("a[download]")) link.search = query;
  const { checked, defaultChecked } = filters.elements.public;
  document.querySelector(".story").hidden = checked && !defaultChecked;
}

function draw() {
  showLocalTimes();
  followFilters();
}

draw();
document.addEventListener("htmx:after:swap", draw);
filters.addEventListener("change", followFilters);
filters.elements.public.addEventListener("change", () => filters.submit());

// Going Back brings the filters as they were left, which is not what this page shows.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) filters.reset();
  followFilters();
});
