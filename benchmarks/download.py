"""What a long history's download costs the web process, and everybody else meanwhile.

Usage: .venv/bin/python -m benchmarks.download
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import django
import psutil
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client

from benchmarks.play import ms
from benchmarks.players import Player
from benchmarks.site import running_site, throwaway_home
from hosting.local.supervisor import RECORD


def session_with(rounds: int) -> str:
    members = get_user_model().objects.order_by("pk")
    call_command("demo", members=members.count() + 1, rounds=rounds)
    client = Client()
    client.force_login(members.last())
    return client.cookies["sessionid"].value


def download(port: int, session: str) -> bytes:
    address = f"http://127.0.0.1:{port}/accounts/export/"
    with urlopen(Request(address, headers={"Cookie": f"sessionid={session}"})) as answer:
        return answer.read()


def measure(port: int, web: psutil.Process, rounds: int, copies: int) -> None:
    session, bystander = session_with(rounds), Player(port)
    memory, waits, start = [web.memory_info().rss], [], time.perf_counter()
    with ThreadPoolExecutor(copies) as threads:
        downloads = [threads.submit(download, port, session) for _ in range(copies)]
        while not all(each.done() for each in downloads):
            waits.append(bystander.request("GET", "/healthz?only=database").seconds)
            memory.append(web.memory_info().rss)
            time.sleep(0.1)
    took = time.perf_counter() - start
    counts = {len(json.loads(each.result())["rounds"]) for each in downloads}
    print(f"{copies} at once, of {counts} rounds: {took:.1f} s")
    print(f"  memory {max(memory) / memory[0]:.2f} times {memory[0] / 1e6:.0f} MB")
    print(f"  the slowest /healthz meanwhile: {ms(max(waits))}")


def main() -> None:
    with throwaway_home() as home, running_site("--web=1") as port:
        django.setup()
        web = psutil.Process(home.read(RECORD)["web"]["pid"])
        measure(port, web, rounds=5_000, copies=4)
        measure(port, web, rounds=50_000, copies=1)


if __name__ == "__main__":
    main()
