"""Firefox, and WebKit, which is Safari's engine. Playwright cannot drive a system's own builds, so Selenium does."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from stage import wait_for

NEEDS = {"Firefox": ["firefox-esr", "geckodriver"], "WebKit": ["WebKitWebDriver", "Xvfb"]}

# The first control in view that has those words, or that hint.
FIND = """
const [selector, words] = arguments;
const name = (each) => each.getAttribute("aria-label") ?? each.innerText.trim();
const found = [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && name(it).includes(words));
found?.scrollIntoView({ block: "center" });
return found;
"""
# WebKit's test browser asks where to save, so a download is read as the page hands it over.
KEEP_DOWNLOADS = """
HTMLAnchorElement.prototype.click = async function () {
  window.downloaded = [this.download, await (await fetch(this.href)).text()];
};
"""


def lacking(engine):
    return [program for program in NEEDS[engine] if not shutil.which(program)]


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)  # the folder that is named next
    options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(downloads):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                options, WebKitService(shutil.which("WebKitWebDriver"), env=environment)
            ) as driver:
                yield driver
        finally:
            screen.terminate()


ENGINES = {"Firefox": firefox, "WebKit": webkit}


class OtherGM:
    """As `stage.GM`, with only what an evening needs."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def visit(self, address):
        self.driver.get(address)
        self.settle()

    def settle(self):
        time.sleep(0.45)  # WebKit's driver returns before its click lands, and any sooner would be a double tap
        wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, ".gm .frame:not([aria-busy]) main"), 60)

    def find(self, selector, words):
        wait_for(lambda: self.driver.execute_script(FIND, selector, words), 15)
        return self.driver.execute_script(FIND, selector, words)

    def tap(self, words, within=".gm"):
        self.find(f"{within} button", words).click()
        self.settle()

    def enter(self, label, text):
        self.find(".gm label", label).find_element(By.TAG_NAME, "input").send_keys(str(text), Keys.ENTER)
        self.settle()

    def sees(self, words):
        wait_for(lambda: words in self.driver.execute_script("return document.body.innerText"), 30)

    def download(self, words):
        """The file's name and text."""
        if isinstance(self.driver, webdriver.Firefox):
            self.tap(words)
            [file] = wait_for(lambda: [each for each in self.downloads.glob("*.md") if each.stat().st_size])
            return file.name, file.read_text(encoding="utf-8")
        self.driver.execute_script(KEEP_DOWNLOADS)
        button = self.find(".gm button", words)
        self.driver.execute_script("arguments[0].click()", button)  # a click by position misses if the odds move it
        return wait_for(lambda: self.driver.execute_script("return window.downloaded"), 30)
