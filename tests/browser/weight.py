"""What a first visit costs a phone."""

from collections import Counter


def cold_weight(room, person):
    """The bytes sent to a browser with an empty cache that opens this person's page."""
    cold = room.person(storage_state=person.page.context.storage_state())
    sizes = _count_bytes(cold.page)
    cold.page.goto(person.page.url)
    cold.is_live()
    # A headless browser shows no tab, and so may not ask for the icon by itself.
    cold.page.evaluate("fetch(document.querySelector('[rel=icon]').href).then(r => r.text())")
    return sizes.total()


def _count_bytes(page):
    """Bytes on the wire for each request, headers included, and for a stream so far."""
    sizes = Counter()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def add(event, size):
        sizes[event["requestId"]] += size

    def settle(event):
        sizes[event["requestId"]] = event["encodedDataLength"]

    network.on("Network.responseReceived", lambda e: add(e, e["response"]["encodedDataLength"]))
    # An open stream's wire length is reported late, so its text is counted, which is longer.
    network.on("Network.dataReceived", lambda e: add(e, e["dataLength"]))
    network.on("Network.loadingFinished", settle)
    return sizes
