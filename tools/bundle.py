"""esbuild, for scripts and styles."""

import subprocess
import sys

from tools.setup import WEB, node


def bundle(entry: str, *flags: str) -> bytes:
    command = [node(), "node_modules/esbuild/bin/esbuild", entry, "--bundle", "--log-level=error", *flags]
    done = subprocess.run(
        [*command, "--target=es2022", "--legal-comments=none"], cwd=WEB, stdout=subprocess.PIPE
    )
    if done.returncode:
        sys.exit(f"Could not bundle web/{entry}.")
    return done.stdout
