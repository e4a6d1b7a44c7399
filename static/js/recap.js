// Only the browser knows the reader's time zone.
(() => {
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
  for (const link of document.querySelectorAll("a[download]")) {
    const url = new URL(link.href);
    url.searchParams.set("zone", clock.resolvedOptions().timeZone);
    link.href = url;
  }
})();
