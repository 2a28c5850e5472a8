"""What a plain install brings on each platform, and what pnp does without the rest."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from pnp.extras import EXTRAS

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PIKEPDFS = ["8.15.1", "9.11.0", "10.13.0.post1", "10.18.4"]


def test_the_hints_name_the_packages_of_the_extras():
    extras = {name: tuple(packages) for name, packages in PROJECT["optional-dependencies"].items()}
    assert {name: extras[name] for name in extras.keys() - {"test", "lint", "bench"}} == EXTRAS


@pytest.mark.parametrize(
    ("system", "machine", "release", "python", "newest"),
    [
        ("linux", "aarch64", "6.8.0-45-generic", "3.11", ["10.18.4"]),
        ("win32", "AMD64", "11", "3.14", ["10.18.4"]),
        ("darwin", "x86_64", "22.6.0", "3.14", ["9.11.0"]),
        ("darwin", "x86_64", "24.1.0", "3.11", ["9.11.0"]),
        ("darwin", "arm64", "22.6.0", "3.12", ["8.15.1"]),
        ("darwin", "arm64", "22.6.0", "3.13", []),
        ("darwin", "arm64", "23.0.0", "3.13", ["10.13.0.post1"]),
        ("darwin", "arm64", "25.2.0", "3.11", ["10.13.0.post1"]),
    ],
)
def test_each_platform_is_held_to_a_pikepdf_with_a_wheel_for_it(system, machine, release, python, newest):
    here = {"sys_platform": system, "platform_machine": machine, "platform_release": release, "python_version": python}
    asked = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "pikepdf"]
    assert [list(each.specifier.filter(PIKEPDFS))[-1] for each in asked if each.marker.evaluate(here)] == newest


WITHOUT_PIKEPDF = """
import json, sys
sys.modules["pikepdf"] = None
import pnp

stages = []
try:
    pnp.build("cards.csv", service="drivethrucards", out="refused", progress=lambda *stage: stages.append(stage))
except pnp.PnpError as error:
    print(json.dumps([stages, *(found.to_json() for found in error.diagnostics)]))
assert [found for found in pnp.validate("cards.csv", service="drivethrucards") if found.severity == "error"] == []
pnp.build("cards.csv", combine=True)
pnp.build("cards.csv", service="makeplayingcards")
"""


def test_only_an_order_of_pdfs_needs_pikepdf_and_it_says_so_before_any_work(tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\nOwl,Draw a card.\n")
    run = subprocess.run([sys.executable, "-c", WITHOUT_PIKEPDF], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    stages, found = json.loads(run.stdout)
    assert (stages, found["code"], (tmp_path / "refused").exists()) == ([], "missing-package", False)
    assert '-m pip install "pikepdf' in found["hint"]
    assert {path.suffix for path in (tmp_path / "out").rglob("*")} >= {".pdf", ".png"}
