import json

import pytest

from tallyhill.cli import main


@pytest.fixture
def command(capsys):
    """Runs `tallyhill`, and gives its exit status, its output (parsed if it is JSON) and its error output."""

    def run(*arguments):
        status = 0
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        is_json = out and "--json" in arguments
        return status, json.loads(out, parse_constant=pytest.fail) if is_json else out, err

    return run
