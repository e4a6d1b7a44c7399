"""Find the programs that tests run beside Sixfold, or get them.

`python -m tests.programs PACKAGE...` gets those, and fails if one is still missing.
"""

import os
import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    folders: str = "usr/bin"
    """Where Debian keeps it, which may be off the PATH."""

    def find(self):
        found = shutil.which(self.name) or max(
            Path("/").glob(f"{self.folders}/{self.name}"), default=None
        )
        return found and Path(found).resolve()

    def install(self):
        if not self.find() and is_root() and shutil.which("apt-get"):
            quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run(["apt-get", "update", "-qq"], check=True)
            subprocess.run(["apt-get", "install", "-yqq", self.package], check=False, env=quietly)
        return self.find()

    def get(self):
        """Its path. Without it the test is skipped, except in CI, where it fails."""
        if found := self.find():
            return found
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        return give_up(f"{self.name} is missing: install {self.package}.")


class CondaProgram(Program):
    """One that Debian lacks. micromamba puts conda-forge's build in the virtual environment."""

    @property
    def prefix(self):
        return Path(sys.prefix, "programs", self.package)

    def find(self):
        return super().find() or next(self.prefix.glob(f"bin/{self.name}"), None)

    def install(self):
        if not self.find() and shutil.which("micromamba"):
            create = ["micromamba", "create", "-qy", "-p", self.prefix, "-c", "conda-forge"]
            subprocess.run([*create, self.package], check=False)
        return self.find()


POSTGRESQL = Program("pg_ctl", "postgresql", "usr/lib/postgresql/*/bin")
NGINX = Program("nginx", "nginx", "usr/sbin")
OPENSSL = Program("openssl", "openssl")
HEADLESS_SHELL = Program("chromium-headless-shell", "chromium-headless-shell")
"""Chromium without its windows and toolbars, which cost more to open than Sixfold's pages."""
WEBKIT_DRIVER = Program("WebKitWebDriver", "webkit2gtk-driver")
MINI_BROWSER = Program("MiniBrowser", "webkit2gtk-driver", "usr/lib/*/webkit2gtk-*")
XVFB = Program("Xvfb", "xvfb")
DBUS = Program("dbus-launch", "dbus-x11")
FIREFOX = Program("firefox-esr", "firefox-esr")
GECKODRIVER = CondaProgram("geckodriver", "geckodriver")

if __name__ == "__main__":
    programs = {each.package: each for each in globals().values() if isinstance(each, Program)}
    if missing := [package for package in sys.argv[1:] if not programs[package].install()]:
        sys.exit(f"Not installed: {', '.join(missing)}")
