"""Finds a server program on this machine, or fetches it from conda-forge and keeps it fresh."""

import asyncio
import fcntl
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import psutil
import rattler

from hosting.errors import StartError
from hosting.local.supervisor import say

FETCH_SECONDS, LOOK_SECONDS = 900, 30
FRESH_SECONDS = 7 * 24 * 60 * 60
# This file lists a copy's packages. Its date is when we last looked for newer ones.
MARKER = "complete"


def cache_folder() -> Path:
    # Root runs Postgres as another user, who cannot see into root's home.
    if os.geteuid() == 0:
        return Path("/var/cache/codebreaker")
    return platformdirs.user_cache_path("codebreaker")


def on_path(program: str) -> Iterator[Path]:
    for folder in os.get_exec_path():
        if found := shutil.which(program, path=folder):
            yield Path(found).resolve()


def find_or_fetch(
    program: str,
    *,
    package: str,
    version: int | str,
    candidates: Iterable[Path],
    is_usable: Callable[[Path], bool],
    alternative: str,
) -> Path:
    """Returns the first usable candidate, or else the program from a cached copy of `package`."""
    for candidate in candidates:
        if is_usable(candidate):
            return candidate
    name, spec = f"{package}-{version}", f"{package} {version}.*"

    def runs(prefix: Path) -> bool:
        return is_usable(prefix / "bin" / program)

    try:
        if not _is_fresh(_latest(name)):
            _fetch(name, spec, runs)
    except Exception as error:  # rattler's errors share no base class.
        reason = str(error).partition("\n")[0] or type(error).__name__
        if not _latest(name):
            raise StartError(
                f"Cannot find {package} {version} here or fetch it from conda-forge ({reason})."
                f" Install it, or set {alternative}."
            ) from error
        say(f"Could not update {package} ({reason}). Using the copy that is here.")
    prefix = _latest(name)
    if not (prefix and runs(prefix)):
        raise StartError(f"{prefix} does not run here. Install {package}, or set {alternative}.")
    return prefix / "bin" / program


def _copies(name: str) -> list[Path]:
    return [*cache_folder().glob(name), *cache_folder().glob(f"{name}-*")]


def _latest(name: str) -> Path | None:
    whole = [prefix for prefix in _copies(name) if (prefix / MARKER).exists()]
    return max(whole, key=lambda prefix: (prefix / MARKER).stat().st_mtime, default=None)


def _is_fresh(prefix: Path | None) -> bool:
    return (
        prefix is not None and abs(time.time() - (prefix / MARKER).stat().st_mtime) < FRESH_SECONDS
    )


def _fetch(name: str, spec: str, runs: Callable[[Path], bool]) -> None:
    """Installs a new copy beside the old one, since a server may be running from that."""
    with _cache_to_ourselves() as downloads:
        old = _latest(name)
        if _is_fresh(old):
            return
        if old:
            _date(old)  # Even if this look fails, the next one is in a week.
        say(f"Looking up {spec} on conda-forge...")
        patience = LOOK_SECONDS if old else FETCH_SECONDS
        records = asyncio.run(asyncio.wait_for(_solve(spec, downloads), patience))
        packages = "\n".join(sorted(str(record.file_name) for record in records))
        if not (old and (old / MARKER).read_text() == packages):
            new = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=cache_folder()))
            try:
                new.chmod(0o755)
                asyncio.run(asyncio.wait_for(_install(records, new, downloads), FETCH_SECONDS))
                if not runs(new):
                    raise StartError("it does not run here")
            except BaseException:
                shutil.rmtree(new)
                raise
            (new / MARKER).write_text(packages)
            _date(new)
            if old:
                (old / MARKER).unlink()
        _remove_unused(prefix for prefix in _copies(name) if not (prefix / MARKER).exists())


def _date(prefix: Path) -> None:
    os.utime(prefix / MARKER, (time.time(), time.time()))


def _remove_unused(prefixes: Iterable[Path]) -> None:
    running = [Path(exe) for each in psutil.process_iter(["exe"]) if (exe := each.info["exe"])]
    for prefix in prefixes:
        if not any(program.is_relative_to(prefix.resolve()) for program in running):
            shutil.rmtree(prefix, ignore_errors=True)


@contextmanager
def _cache_to_ourselves() -> Iterator[Path]:
    """Locks the cache, and yields a temporary folder for downloads."""
    umask, downloads = os.umask(0o022), cache_folder() / "downloads"
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with (cache_folder() / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                yield downloads
            finally:
                shutil.rmtree(downloads, ignore_errors=True)
    finally:
        os.umask(umask)


async def _solve(spec: str, downloads: Path) -> list[rattler.RepoDataRecord]:
    return await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads, show_progress=sys.stderr.isatty()),
        virtual_packages=rattler.VirtualPackage.detect(),
    )


async def _install(records: list[rattler.RepoDataRecord], prefix: Path, downloads: Path) -> None:
    megabytes = sum(record.size or 0 for record in records) / 1e6
    say(f"Fetching {len(records)} packages ({megabytes:.0f} MB) into {prefix}...")
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())
