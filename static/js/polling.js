// Long polling in the shape of an EventSource, for a proxy that holds streams back. `live.js` loads it on demand.
// "polls" in localStorage tells later pages to poll at once. It holds the time when a stream was last tried.
const BETWEEN_TRIALS = 30000;
const TRIAL = 2000;

export class Polls extends EventTarget {
  // `address` gives the stream's address from the latest event heard, and `page` is this page's random name.
  constructor(address, page) {
    super();
    this.readyState = EventSource.CONNECTING;
    this.stop = new AbortController();
    this.url = new URL(address(), location.href).href;
    this.run(address, page)
      .catch(() => null)
      .then(() => this.emit("error"));
  }

  close() {
    this.stop.abort();
    this.trial?.close();
  }

  emit(type, details) {
    if (!this.stop.signal.aborted) this.dispatchEvent(new MessageEvent(type, details));
  }

  async run(address, page) {
    const started = Date.now();
    let ticket = "";
    let roundTrip;
    do {
      const headers = { Poll: `${page}:${ticket}` };
      const response = await fetch(address(), { headers, cache: "no-store", signal: this.stop.signal });
      ticket = response.headers.get("Poll-Ticket");
      if (ticket === null) {
        this.readyState = EventSource.CLOSED;
        return;
      }
      for (const frame of (await response.text()).split("\n\n").slice(0, -1)) this.read(frame);
      if (roundTrip === undefined) {
        roundTrip = Date.now() - started;
        localStorage.setItem("polls", localStorage.getItem("polls") ?? 0);
      }
      this.tryStream(address(), TRIAL + 2 * roundTrip);
    } while (ticket !== "none");
  }

  read(frame) {
    const fields = { event: [], id: [], data: [] };
    for (const line of frame.split("\n")) {
      const colon = line.indexOf(": ");
      fields[line.slice(0, colon)].push(line.slice(colon + 2));
    }
    this.emit(fields.event[0] ?? "message", { data: fields.data.join("\n"), lastEventId: fields.id[0] });
  }

  // The link may only have been slow. One page of the browser at a time finds out, and the others follow.
  tryStream(url, patience) {
    const triedAt = localStorage.getItem("polls");
    if (triedAt === null) return this.emit("streams");
    if (Math.abs(Date.now() - triedAt) < BETWEEN_TRIALS || this.stop.signal.aborted) return;
    localStorage.setItem("polls", Date.now());
    this.trial?.close();
    const trial = new EventSource(url);
    this.trial = trial;
    setTimeout(() => trial.close(), patience);
    trial.addEventListener("beat", () => {
      localStorage.removeItem("polls");
      this.emit("streams");
    });
  }
}
