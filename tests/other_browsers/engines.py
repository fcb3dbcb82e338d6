"""Starts Firefox and WebKit. Each writes its pages' consoles to a log."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService


def program(variable, names, source):
    """Given no path, Selenium would download a browser or a driver by itself."""
    places = [os.environ[variable]] if os.environ.get(variable) else names
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    advice = f"Install {source}, or set {variable} to its path."
    return pytest.fail(f"{variable} IS MISSING: no {' or '.join(places)}. {advice}", pytrace=False)


class Firefox(webdriver.Firefox):
    fault_marks = ("JavaScript error: http",)  # Firefox logs its own errors too, with no URL.

    def resize(self, width, height):
        """Its window cannot be as narrow as a phone, but the page within it can."""
        viewport = {"width": width, "height": height}
        self.browsing_context.set_viewport(context=self.current_window_handle, viewport=viewport)


class WebKit(webdriver.WebKitGTK):
    fault_marks = ("CONSOLE JS ERROR", "CONSOLE ERROR", "CONSOLE SECURITY ERROR")

    def resize(self, width, height):
        frame = self.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.set_window_size(width + frame[0], height + frame[1])


@contextmanager
def firefox(log):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("FIREFOX", ["firefox-esr", "firefox"], "Debian's firefox-esr")
    options.add_argument("-headless")
    options.set_preference("devtools.console.stdout.content", True)
    options.set_preference("network.dns.disabled", True)  # It would fetch settings of its own.
    options.enable_bidi = True
    driver = program("GECKODRIVER", ["geckodriver"], "conda-forge's geckodriver")
    with Firefox(options, webdriver.FirefoxService(driver, log_output=str(log))) as browser:
        yield browser


@contextmanager
def webkit(log):
    package = "Debian's webkit2gtk-driver"
    driver = program("WEBKIT_DRIVER", ["WebKitWebDriver"], package)
    debians = sorted(map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MINIBROWSER", [*debians, "MiniBrowser"], package)
    options.add_argument("--automation")
    options.add_argument("--enable-write-console-messages-to-stdout=true")
    with virtual_display() as display:
        service = WebKitService(driver, log_output=str(log), env=os.environ | {"DISPLAY": display})
        with WebKit(options, service) as browser:
            yield browser


@contextmanager
def virtual_display():
    """WebKit has no headless mode."""
    xvfb = program("XVFB", ["Xvfb"], "Debian's xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
