"""Finds a server program on this machine, or fetches it from conda-forge."""

import asyncio
import fcntl
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import platformdirs
import rattler

from config.local.errors import StartError

FETCH_SECONDS = 900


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
    version: int,
    candidates: Iterable[Path],
    is_usable: Callable[[Path], bool],
    alternative: str,
) -> Path:
    """The first usable candidate, else the program from a cached copy of `package`."""
    for candidate in candidates:
        if is_usable(candidate):
            return candidate
    prefix = cache_folder() / f"{package}-{version}"
    fetched = prefix / "bin" / program
    try:
        if not (prefix / "complete").exists():
            _fetch(f"{package} {version}.*", prefix)
    except Exception as error:  # rattler's errors share no base class.
        reason = str(error).partition("\n")[0] or type(error).__name__
        raise StartError(
            f"Cannot find {package} {version} here or fetch it from conda-forge ({reason})."
            f" Install it, or set {alternative}."
        ) from error
    if not is_usable(fetched):
        raise StartError(f"{fetched} does not run here. Install {package}, or set {alternative}.")
    return fetched


def _fetch(spec: str, prefix: Path) -> None:
    umask = os.umask(0o022)
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (prefix.parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (prefix / "complete").exists():
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(asyncio.wait_for(_install(spec, prefix), FETCH_SECONDS))
                (prefix / "complete").touch()
    finally:
        os.umask(umask)


async def _install(spec: str, prefix: Path) -> None:
    print(f"Looking up {spec} on conda-forge (needed once)...", flush=True)
    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads, show_progress=sys.stderr.isatty()),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Fetching {len(records)} packages ({megabytes:.0f} MB) into {prefix}...", flush=True)
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())
    shutil.rmtree(downloads, ignore_errors=True)
