"""Choose the format by the file's suffix, and replace the file only once the new one is whole."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from citu.atlas import Atlas
from citu.errors import UserError
from citu.exports.records import records


def export(folder: Path, atlas: Atlas | None, target: Path) -> None:
    if target.suffix.lower() != ".jsonl":
        raise UserError(f"citu cannot write {target.name}. End its name in .jsonl.")
    if not target.parent.is_dir():
        raise UserError(f"There is no folder {target.parent}. Create it, or export to another.")
    with TemporaryDirectory(dir=target.parent, prefix=".citu-") as scratch:
        draft = Path(scratch) / target.name
        with draft.open("w", encoding="utf-8", newline="\n") as lines:
            lines.writelines(
                f"{json.dumps(record, ensure_ascii=False)}\n" for record in records(folder, atlas)
            )
        draft.replace(target)
