"""Find a Chromium or Chrome for the browser tests, or get one."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.programs import Program

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def installed():
    return next(filter(None, map(shutil.which, NAMES)), None)


def chromium(playwright):
    """The path of a browser. There is no way to skip: without one, this raises."""
    own = playwright.chromium.executable_path
    if not (installed() or Path(own).exists() or Program("chromium", "chromium").install()):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return installed() or own


if __name__ == "__main__":
    with sync_playwright() as running:
        print(f"Browser tests use {chromium(running)}")
