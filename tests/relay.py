"""A network between a client and a server on loopback: slow, or bad at random.

with Relay(server.port, round_trip=0.15, bytes_per_second=200_000) as relay:
    page.goto(relay.url)
    relay.weather = Weather(cuts=0.1)
"""

import asyncio
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Weather:
    """The chance of each mishap, for each piece that either side sends."""

    stalls: float = 0
    cuts: float = 0
    lost_answers: float = 0
    """A POST reaches the server, and the connection is cut when its answer comes."""
    longest_stall: float = 6
    jitter: float = 0
    """The most seconds by which any piece is late."""


class Relay:
    """The seed fixes the mishaps of each connection in turn, though not what travels on it."""

    def __init__(self, server_port, round_trip=0.0, bytes_per_second=float("inf"), seed=0):
        self.server_port, self.seed = server_port, seed
        self.round_trip, self.bytes_per_second = round_trip, bytes_per_second
        self.weather = Weather()
        self.handshake = round_trip
        self.mishaps = Counter()
        self._numbers = count()
        self._busy_until = {"up": 0.0, "down": 0.0}

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._thread.start()
        assert listening.wait(10)
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    async def _serve(self, listening):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, HOST, 0)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await self._stopped.wait()
        server.close()

    async def _connect(self, from_client, to_client):
        connection = _Connection(self, next(self._numbers))
        with suppress(OSError, asyncio.CancelledError):
            await connection.carry(from_client, to_client)
        to_client.close()

    def arrival(self, direction, size):
        """When a piece sent now arrives. All connections share each direction's bandwidth."""
        start = max(self._loop.time(), self._busy_until[direction])
        self._busy_until[direction] = start + size / self.bytes_per_second
        return self._busy_until[direction] + self.round_trip / 2


class _Connection:
    def __init__(self, relay, number):
        self.relay = relay
        self.dice = {way: Random(f"{relay.seed} {number} {way}") for way in ("up", "down")}
        self.loses_answer = False

    async def carry(self, from_client, to_client):
        await asyncio.sleep(self.relay.handshake)
        from_server, to_server = await asyncio.open_connection(HOST, self.relay.server_port)
        up, down = asyncio.Queue(64), asyncio.Queue(64)
        readers = [self.read("up", from_client, up), self.read("down", from_server, down)]
        reading = [asyncio.create_task(reader) for reader in readers]
        writers = [self.write("up", up, to_server), self.write("down", down, to_client)]
        writing = [asyncio.create_task(writer) for writer in writers]
        try:
            await asyncio.wait(writing, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in reading + writing:
                task.cancel()
            to_server.close()

    async def read(self, direction, reader, queue):
        with suppress(OSError):
            while piece := await reader.read(4096):
                await queue.put((self.relay.arrival(direction, len(piece)), piece))
        await queue.put((0, b""))

    async def write(self, direction, queue, writer):
        """Pieces keep their order, so a stalled request arrives even after its sender gave up."""
        with suppress(OSError):
            while True:
                due, piece = await queue.get()
                await asyncio.sleep(due - asyncio.get_running_loop().time())
                if not (piece and await self.survives(direction, piece)):
                    return
                writer.write(piece)
                await writer.drain()

    async def survives(self, direction, piece):
        weather, dice, mishaps = self.relay.weather, self.dice[direction], self.relay.mishaps
        if direction == "down" and self.loses_answer:
            mishaps["lost answer"] += 1
            return False
        if piece.startswith(b"POST ") and dice.random() < weather.lost_answers:
            self.loses_answer = True
        if dice.random() < weather.cuts:
            mishaps["cut"] += 1
            return False
        if dice.random() < weather.stalls:
            mishaps["stall"] += 1
            await asyncio.sleep(dice.uniform(0, weather.longest_stall))
        await asyncio.sleep(dice.uniform(0, weather.jitter))
        return True
