"""A disk that fills while a PDF order is finished."""

import subprocess
import sys

import pytest

# The first draft fits under the limit, and the finished file, with its press profile, does not.
SCRIPT = """
import resource, sys
from pnp.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]), resource.RLIM_INFINITY))
main(["build", "--game", "cards.csv", "--service", "print-shop", "--out", "full"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of a file")
@pytest.mark.parametrize("short_by", [20, 20_000])
def test_it_is_an_error_that_leaves_nothing(pnp, write, tmp_path, short_by):
    write("cards.csv", "name\nOwl\n")
    assert pnp("build", "--game", "cards.csv", "--service", "print-shop").status == 0
    size = max(path.stat().st_size for path in tmp_path.rglob("*.pdf"))
    command = [sys.executable, "-B", "-c", SCRIPT, str(size - short_by)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 1
    assert "unwritable-output" in run.stderr and "Traceback" not in run.stderr
    assert not (tmp_path / "full").exists()
