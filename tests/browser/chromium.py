import fcntl
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

# The headless shell is the same engine, and lighter.
NAMES = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Emulating a GPU and optimising scripts cost more than they save on pages that last a second.
FRUGAL = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--no-maglev,--no-turbofan,--single-threaded-gc,--min-semi-space-size=32",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]


def find(playwright):
    places = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    places.append(playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).exists()), None)


def installers():
    if os.geteuid() == 0 and shutil.which("apt-get"):
        wait = "-o DPkg::Lock::Timeout=300"
        for package in NAMES[:2]:
            yield ["sh", "-c", f"apt-get update; apt-get {wait} install -y {package}"]
    yield [sys.executable, "-m", "playwright", "install", "chromium"]


def find_or_install(playwright):
    remaining = installers()
    while not (found := find(playwright)) and (command := next(remaining, None)):
        subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    if found:
        return found
    problem = "NO CHROMIUM: THE BROWSER TESTS DID NOT RUN. Install it, or set CHROMIUM to its path."
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)


@contextmanager
def launched():
    expect.set_options(timeout=15_000)
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with (settings.HOME.path / "chromium.lock").open("w") as one_installer_at_a_time:
            fcntl.flock(one_installer_at_a_time, fcntl.LOCK_EX)
            path = find_or_install(playwright)
        yield playwright.chromium.launch(executable_path=path, args=QUIET + FRUGAL)
