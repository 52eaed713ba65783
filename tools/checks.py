"""Every check, the quick ones first."""

from tools.setup import WEB, node, python_environment, run


def run_all(pytest_arguments: list[str]) -> None:
    python, packages = python_environment(), WEB / "node_modules"
    run(python, "-m", "ruff", "check")
    run(python, "-m", "ruff", "format", "--check")
    run(python, "-m", "mypy")
    run(node(), packages / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings", cwd=WEB)
    run(node(), packages / "typescript/bin/tsc", cwd=WEB)
    run(python, "-m", "tools.browser")
    run(python, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *pytest_arguments)
