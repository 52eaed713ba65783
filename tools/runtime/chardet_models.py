"""chardet has 350 models, of which the reader can meet about 25. The page carries only those."""

import hashlib
import shutil
from pathlib import Path

from chardet.models import _format as artifacts
from chardet.registry import lookup_encoding

from tallyhill.data.reader.sources import ENCODINGS


def write_models(whole: Path, kept: Path) -> None:
    # UTF-8 and UTF-16 are known by their structure. Their models serve only to name the language.
    wanted = {lookup_encoding(name) for name in ENCODINGS if not name.startswith("utf")}
    models = artifacts.read_models(whole / "models.bin")
    models = {key: models[key] for key in sorted(models) if lookup_encoding(key.split("/")[1]) in wanted}
    artifacts.write_model_artifacts(models, kept / "models.bin")
    # The bigrams keep the weights that they have among all the models, so that every score is unchanged.
    for name in ("idf.bin", "confusion.bin"):
        shutil.copyfile(whole / name, kept / name)
    packed, weights = (kept / "models.bin").read_bytes(), (kept / "idf.bin").read_bytes()
    tables, _ = artifacts.parse_models_bin(packed)
    norms = [artifacts.langnorm_from_table(table, weights) for table in tables.values()]
    (kept / "langnorm.bin").write_bytes(artifacts.langnorm_blob_for(norms, hashlib.sha256(packed).digest()))
