"""A person at a browser that Selenium drives, who finds controls by their accessible names."""

import os
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 20
REDRAWN_OR_COVERED = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)


def is_named(element, name):
    """A name that ends with a comma is the start of a name."""
    own = element.text if element.tag_name == "label" else element.accessible_name
    return own.startswith(name) if name.endswith(",") else own.strip() == name


class Person:
    def __init__(self, driver, evening):
        self.driver, self.evening = driver, evening

    def until(self, is_so, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, REDRAWN_OR_COVERED)
        try:
            return wait.until(lambda _: is_so(), f"Waited for {what}")
        except exceptions.TimeoutException:
            self.screenshot("stuck")
            raise

    def _shown(self, path, name=None):
        found = self.driver.find_elements(By.XPATH, path)
        shown = (element for element in found if element.is_displayed())
        return next((element for element in shown if not name or is_named(element, name)), None)

    def control(self, name):
        # Asking for a name is slow, so only likely controls are asked.
        likely = f'contains(@aria-label, "{name}") or contains(., "{name.split()[0]}")'
        path = f"//*[self::button or self::a or self::label][{likely}]"
        return self.until(lambda: self._shown(path, name), name)

    def field(self, name):
        return self.until(lambda: self._shown("//input[not(@type = 'checkbox')]", name), name)

    def press(self, name):
        def click():
            control = self.control(name)
            # A driver scrolls a control only to the edge, where the dock may cover it.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            return True

        self.until(click, f"a tap on {name}")

    def fill(self, name, text):
        field = self.field(name)
        field.clear()
        field.send_keys(text)

    def sees(self, path):
        return self.until(lambda: self._shown(path), path)

    def does_not_see(self, path):
        self.until(lambda: not self._shown(path), f"{path} to go")

    def is_live(self):
        self.sees("//html[@data-live = 'on']")

    def looks(self, screen):
        """The page fits its window, and does not call the browser too old."""
        self.screenshot(screen)
        assert not self._shown("//*[@id = 'too-old']")
        overflow = (
            "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        )
        assert self.driver.execute_script(overflow) <= 0, screen

    def screenshot(self, screen):
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(Path(folder, f"{self.evening}-{screen}.png"))
