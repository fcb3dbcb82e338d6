import shutil
import subprocess
import sys

import pytest

from tests.services import ROOT

CHOOSE = '. "$0"; fetch_python() { python="fetched by $1"; }; find_python; echo "$python"'


@pytest.mark.parametrize(
    ("installed", "answer"),
    [
        ({"python3": 15}, "python3"),
        ({"python3": 10, "python3.11": 11}, "python3.11"),
        ({"python3": 16, "python3.13": 13}, "python3.13"),
        ({"python3": 16}, "fetched by python3"),
        ({"python3": 10}, "Code Breaker needs Python 3.11 or newer."),
    ],
)
def test_the_scripts_choose_a_python_that_needs_no_compiler(tmp_path, installed, answer):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for name, minor in installed.items():
        pretence = f"import sys; sys.version_info = (3, {minor})"
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretence}; $2"')
        (tmp_path / name).chmod(0o755)
    command = ["/bin/sh", "-c", CHOOSE, ROOT / "scripts/_setup"]
    run = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (run.stdout + run.stderr).strip() == answer
