"""WebKit and Firefox, driven by Selenium, and a real server."""

import os
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.other_browsers.people import Person
from tests.programs import DBUS, FIREFOX, GECKODRIVER, MINI_BROWSER, WEBKIT_DRIVER, XVFB
from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture
def display():
    """A screen for WebKit, which cannot run without one."""
    command = [XVFB.get(), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    DBUS.get()

    def start():
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(MINI_BROWSER.get())
        options.add_argument("--automation")
        service = WebKitService(str(WEBKIT_DRIVER.get()), env=os.environ | {"DISPLAY": display})
        return webdriver.WebKitGTK(options=options, service=service)

    return start


@pytest.fixture
def firefox():
    def start():
        options = webdriver.FirefoxOptions()
        options.binary_location = str(FIREFOX.get())
        options.add_argument("-headless")
        return webdriver.Firefox(options, webdriver.FirefoxService(str(GECKODRIVER.get())))

    return start


@pytest.fixture(params=["webkit", "firefox"])
def person(request, monkeypatch):
    """Opens a browser of a given size for one more person."""
    # Selenium must neither download a driver nor report that it was used.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    start = request.getfixturevalue(request.param)
    with ExitStack() as browsers:

        def arrive(width, height):
            driver = browsers.enter_context(start())
            driver.set_window_size(width, height)
            return Person(driver, request.node.callspec.id)

        yield arrive
