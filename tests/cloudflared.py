"""Stand-ins for cloudflared and Cloudflare's edge, on loopback. The real program is never run.

From its source, its documentation and its issue tracker:
- It logs to standard error. The address is in a box, before the connection is registered.
- Without `--config` it reads `~/.cloudflared/config.yml`, whose ingress rules beat `--url`.
- Asked to stop, it goes on for a grace period of 30 seconds.
- The edge ends TLS, keeps `Host`, and appends the visitor to any `X-Forwarded-For`.
- A quick tunnel holds back a GET's answer until it ends, and answers 429 past 200 at once.
"""

import argparse
import asyncio
import os
import re
import signal
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

NAME = "table.test"
MOST_IN_FLIGHT = 200
OFFLINE = (
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
    "dial tcp: lookup api.trycloudflare.com: no such host"
)
REGISTERED = "Registered tunnel connection connIndex=0 event=0 location=lax05 protocol=quic"
UNREACHABLE = 'Failed to dial a quic connection error="timeout: no recent network activity"'


class StandIn:
    """A folder that is both the PATH, with only the stand-in on it, and a user's home."""

    def __init__(self, folder, mood="well"):
        from tests.programs import OPENSSL

        self.folder = folder
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{__file__}" "$@"\n')
        program.chmod(0o755)
        (folder / ".cloudflared").mkdir()
        (folder / ".cloudflared/config.yml").write_text("ingress:\n- service: http_status:404\n")
        certify = "req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out cert.pem -subj"
        command = [OPENSSL.get(), *certify.split(), f"/CN={NAME}"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.variables = {"PATH": str(folder), "HOME": str(folder), "MOOD": mood}

    @property
    def pid(self):
        return int((self.folder / "pid").read_text())

    @property
    def port(self):
        return int((self.folder / "port").read_text())

    @property
    def url(self):
        return f"https://{NAME}:{self.port}"

    def is_running(self):
        try:
            return " Z " not in Path(f"/proc/{self.pid}/stat").read_text()
        except (FileNotFoundError, ProcessLookupError):
            return False


class Edge:
    """One request for each connection."""

    def __init__(self, origin_port):
        self.origin_port, self.in_flight = origin_port, 0

    async def serve(self, reader, writer):
        self.in_flight += 1
        with suppress(OSError, EOFError):
            writer.write(await self.answer(reader, writer.get_extra_info("peername")[0]))
        self.in_flight -= 1
        writer.close()

    async def answer(self, reader, visitor):
        request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.title(): value.strip() for name, value in (s.split(":", 1) for s in lines)}
        body = await reader.readexactly(int(headers.get("Content-Length", 0)))
        if self.origin_port is None or self.in_flight > MOST_IN_FLIGHT:
            status = 429 if self.origin_port else 404
            return f"HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n".encode()
        headers |= {
            "X-Forwarded-For": ",".join(filter(None, [headers.get("X-Forwarded-For"), visitor])),
            "X-Forwarded-Proto": "https",
            "Cf-Connecting-Ip": visitor,
            "Cf-Visitor": '{"scheme":"https"}',
            "Cdn-Loop": "cloudflare",
            "Connection": "close",
        }
        head = [request, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        from_origin, to_origin = await asyncio.open_connection("127.0.0.1", self.origin_port)
        to_origin.write("\r\n".join(head).encode() + body)
        whole, left = asyncio.create_task(from_origin.read()), asyncio.create_task(reader.read(1))
        await asyncio.wait([whole, left], return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        to_origin.close()
        if not whole.done():
            log("ERR", f'Request failed error="context canceled" ingressRule=0 dest={request}')
        return await whole


def log(level, words):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, words, file=sys.stderr, flush=True)


def reconnect():
    """What it logs across an outage."""
    for seconds in (1, 2):
        log("ERR", UNREACHABLE)
        log("INF", f"Retrying connection in up to {seconds}s connIndex=0 event=0")
    log("INF", REGISTERED)


async def run(options, home, mood):
    log(
        "INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)"
    )
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if mood == "offline":
        sys.exit(OFFLINE)
    await asyncio.sleep({"slow": 2, "mute": 600}.get(mood, 0))
    config = Path(options.config or home / ".cloudflared/config.yml").read_text()
    port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", options.url)[1])
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(home / "cert.pem", home / "key.pem")
    edge = Edge(None if "ingress" in config else port)
    server = await asyncio.start_server(edge.serve, "127.0.0.1", 0, ssl=tls)
    public_port = server.sockets[0].getsockname()[1]
    (home / "port").write_text(str(public_port))
    title = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    border = f"+{'-' * (len(title) + 4)}+"
    address = f"https://{NAME}:{public_port}".ljust(len(title))
    for line in (border, f"|  {title}  |", f"|  {address}  |", border):
        log("INF", line)
    if mood == "firewalled":
        log("ERR", UNREACHABLE)
    else:
        log("INF", REGISTERED)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, reconnect)
    await asyncio.sleep(600)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config")
    parser.add_argument("--url", required=True)
    (Path.home() / "pid").write_text(str(os.getpid()))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: signal.alarm(30))
    asyncio.run(run(parser.parse_args(), Path.home(), os.environ["MOOD"]))
