"""`serve --online` and `--public-url`: a second port, for a tunnel from the internet."""

import logging
import socket
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.http.request import split_domain_port

from sheets.site import hosting, launch, server
from sheets.site.cloudflared import QuickTunnel
from sheets.views.tunnelled import SCHEME

logger = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Tunnel:
    listening: socket.socket
    overrides: launch.Overrides
    advice: list[str]
    """Lines for the host, to follow the public address."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--online", action="store_true", help="Let friends join from anywhere, by cloudflared."
    )
    parser.add_argument("--public-url", metavar="URL", help="The address of another tunnel.")
    parser.add_argument(
        "--tunnel-port", type=int, help="Where that tunnel leads. By default, --port plus one."
    )


def validate(options: Mapping[str, Any]) -> None:
    online, url = options["online"], options["public_url"]
    if url is not None:
        hosting.public_address(url, "--public-url")
    elif options["tunnel_port"] is not None:
        raise CommandError("--tunnel-port goes with --public-url.")
    elif not online:
        return
    chosen = "--online" if online else "--public-url"
    others = {
        "--public-url": online and url is not None,
        "--lan": options["lan"] is not None,
        "--host": options["host"] != LOOPBACK,
        "SIXFOLD_PUBLIC_URL": settings.SHARED_ORIGIN,
    }
    for other, is_given in others.items():
        if is_given:
            raise CommandError(f"{chosen} gives everyone one address, so leave out {other}.")
    if settings.DEBUG:
        raise CommandError(f"{chosen} would show strangers the debug pages. Unset SIXFOLD_DEBUG.")


@contextmanager
def opened(options: Mapping[str, Any], say: Callable[[str], None]) -> Iterator[Tunnel | None]:
    """The tunnel that the options ask for, if any, with its settings in force."""
    if not (options["online"] or options["public_url"]):
        yield None
        return
    with ExitStack() as stack:
        listening = stack.enter_context(server.listen(LOOPBACK, _wanted_port(options)))
        port = listening.getsockname()[1]
        if options["online"]:
            url = stack.enter_context(QuickTunnel(port, _report_loss)).wait_for_address(say)
            advice = "That address is new at each start, and can take a minute to work."
        else:
            url = options["public_url"]
            advice = f"Point the tunnel at port {port} of this computer."
        who = "Starting a table needs the passphrase."
        if not settings.PASSPHRASE:
            who = "Only this computer can start tables. Start one here, and send its invite."
        overrides = settings_for(url, port)
        launch.apply_overrides(overrides)
        yield Tunnel(listening, overrides, [advice, who])


def _wanted_port(options: Mapping[str, Any]) -> int:
    """Zero is any free port, which will do when Sixfold itself tells the tunnel where to go."""
    if options["tunnel_port"] is not None:
        return int(options["tunnel_port"])
    return 0 if options["online"] or not options["port"] else int(options["port"]) + 1


def settings_for(url: str, port: int) -> launch.Overrides:
    public = hosting.public_address(url, "--public-url")
    return {
        "SHARED_ORIGIN": public.geturl(),
        "TUNNEL_PORT": port,
        "ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, split_domain_port(public.netloc)[0]],
        "CSRF_TRUSTED_ORIGINS": [public.geturl()],
        "MIDDLEWARE": ["sheets.views.tunnelled.TunnelMiddleware", *settings.MIDDLEWARE],
        "SECURE_PROXY_SSL_HEADER": (SCHEME, "https"),
        "TRUSTED_PROXIES": [],
    }


def _report_loss(last_words: str) -> None:
    launch.apply_overrides({"SHARED_ORIGIN": ""})  # Links now say that they work only here.
    logger.error(
        "cloudflared has stopped, so players cannot reach this server. Nothing is lost, and it "
        "still works on this computer. Restart Sixfold, and send everyone the new invite.%s",
        last_words,
    )
