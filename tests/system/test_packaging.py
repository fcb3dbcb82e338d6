import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.services import ROOT
from tests.system.site import Site, Visitor

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wheel(source):
    run(*PIP, "wheel", *OFFLINE, f"--wheel-dir={source.parent}", source)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in ["init", "--quiet"], ["add", "."], [*author, "commit", "--quiet", "-m", "All"]:
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def install(package, venv):
    """Returns the installed files. Dependencies are borrowed, which saves a minute of downloads."""
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(venv / "bin/python", *PIP[1:], "install", "--no-compile", *OFFLINE, package)
    return {
        path.relative_to(packages): path.read_bytes()
        for path in packages.rglob("*")
        if path.is_file()
        and path.name not in ("RECORD", "direct_url.json")  # These name the source.
    }


def test_installed_outside_the_checkout_it_serves_the_whole_game(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__")
    )
    assert install(wheel(source), venv) == install(git_url(source), tmp_path / "from git")
    shutil.rmtree(source)

    site = Site(tmp_path / "elsewhere", [venv / "bin/codebreaker"]).prepared(database=False)
    Path(site.folder, "config.py").write_text("raise SystemExit('a stray file was imported')")
    try:
        visitor = Visitor(site.start(web=None).url)
        files = re.findall(r'"(/static/[^"]+)"', visitor.get("/").text)
        assert {Path(file).suffix for file in files} >= {".css", ".js"}
        paths = [*files, "/sw.js", "/help/", "/healthz"]
        assert {visitor.get(path).status_code for path in paths} == {200}
        assert visitor.sees(visitor.begin_a_round())
        board = visitor.call("/boards", mode="unlimited", difficulty="easy")
        site.query("UPDATE games_board SET secret = '3632' WHERE id = %s RETURNING 1", board["id"])
        visitor.call(f"/boards/{board['id']}/guesses", turn=1, code="1111")
        visitor.ask(f"/boards/{board['id']}/give-up")
        assert visitor.get(f"/api/boards/{board['id']}/review").json()["rows"][0]["cost"] > 0.5
        assert visitor.call("/puzzles", grade=5)["rows"]
        assert visitor.call("/rooms", kind="race", bot=5, difficulty="hard")["status"] == "playing"
        visitor.sign_up("owner")
        club = visitor.call("/clubs", name="The Raos")
        assert club["join_code"] in visitor.get(club["url"]).text
        slow = visitor.call("/rooms", kind="coop", pace="days")
        assert visitor.get(f"/rooms/{slow['id']}/").status_code == 200
        visitor.call(f"/boards/{slow['board']['id']}/guesses", turn=1, code="1122")
        assert visitor.get(f"/api/rooms/{slow['id']}").json()["pace"] == "days"
        assert "पहेल" in visitor.get("/learn/", headers={"Accept-Language": "hi"}).text
    finally:
        site.close()
