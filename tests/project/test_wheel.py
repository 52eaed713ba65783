"""The wheel holds the page, and using it needs neither the clone nor Node."""

import json
import os
import subprocess
import sys

import pytest

from tests.paths import DATA, PAGE, ROOT


@pytest.mark.slow
def test_the_installed_command_writes_the_page_and_fits(tmp_path):
    install = ["install", "-q", "--no-deps", "--no-build-isolation", "--target", tmp_path, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    command = next(tmp_path.glob("*/tallyhill*"))

    def run(*arguments):
        alone = os.environ | {"PATH": "", "PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([command, *arguments], cwd=tmp_path, env=alone)

    run("page", "--out", "page.html")
    assert (tmp_path / "page.html").read_bytes() == (tmp_path / "tallyhill/index.html").read_bytes()
    assert (tmp_path / "page.html").read_bytes() == PAGE.read_bytes()
    fit = json.loads(run("fit", DATA / "counts/aids_uk.csv", "--target", "cases", "--json"))
    theirs = json.loads((DATA / "counts/aids_uk.expected.json").read_bytes())["fits"]["poisson"]
    assert fit["loglik"] == pytest.approx(theirs["loglik"], rel=1e-8)
