"""The import rules in `web/biome.json` are globs, which fail silently. Each must catch a planted violation."""

import re
import shutil
import subprocess
from pathlib import Path

from tools.setup import WEB, node

SIGNAL = 'export { signal } from "@preact/signals";'
REFUSED = {
    "app/deep.ts": 'import "../features/canvas/layout";',
    "app/deeper.ts": 'import "../features/canvas/input/editing";',
    "features/table/deep.ts": 'import "../canvas/layout";',
    "features/table/roundabout.ts": 'import "../../features/canvas/layout";',
    "features/table/cells/deep.ts": 'import "../../canvas/input/editing";',
    "features/table/up.ts": 'import "../../app/App";',
    "work/up.ts": 'import "../features/canvas";',
    "storage/up.ts": 'import "../work/state";',
    "python/up.ts": 'import "../storage/store";',
    "plot/up.ts": 'export type { Op } from "../python/wire";',
    "ui/up.ts": 'import "../work/state";',
    "text/up.ts": 'import "../work/state";',
    "plot/hen.ts": 'import type { Egg } from "./egg"; export type Hen = Egg[];',
    "plot/egg.ts": 'import type { Hen } from "./hen"; export interface Egg { of: Hen }',
    **{
        f"{folder}/holder.ts": SIGNAL
        for folder in ("app", "features/table", "features/table/cells", "work", "storage", "python", "ui")
    },
}
ALLOWED = {
    "app/fine.ts": 'import "../features/canvas"; import "../work/scene/rows";',
    "features/table/fine.ts": 'import "../canvas"; import "./cells/fine"; import "../../work/scene/rows";',
    "features/table/cells/fine.ts": 'import "../../canvas"; import "../edits"; import "../../../work/state";',
    "work/fine.ts": 'import "../storage/store"; export { computed } from "@preact/signals";',
}


def test_biome_refuses_each_wrong_import_and_no_other(tmp_path):
    shutil.copy(WEB / "biome.json", tmp_path)
    for name, text in (REFUSED | ALLOWED).items():
        path = tmp_path / "src" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    command = [node(), WEB / "node_modules/@biomejs/biome/bin/biome", "lint", "--reporter=github", "src"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    errors = re.findall(r"::error title=\S+/no(?:RestrictedImports|ImportCycles),file=(.*?),", done.stdout)
    assert {Path(name).as_posix().rpartition("/src/")[2] for name in errors} == set(REFUSED)
