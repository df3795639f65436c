"""Write the app's own modules and the data into one HTML file."""

import base64
import hashlib
import html
import json
import posixpath
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from citu.exports.cells import printable
from citu.exports.scope import ExportScope
from citu.exports.snapshot import Holding, snapshot
from citu.model.messages import Message
from citu.model.passages import Unit
from citu.model.views import Count
from citu.store import names

_WEB = files("citu") / "web"
_FIRST_MODULE = "export/offline-page.js"
_IMPORT = re.compile(r'\b(from|import) "(\.[\w./-]+\.js)"')


def write_html(scope: ExportScope, file: Path) -> Message | None:
    content, holding = snapshot(scope)
    imports = json.dumps({"imports": _modules()})
    start = f'import "citu/{_FIRST_MODULE}";'
    page = Template((files("citu.exports") / "page.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(printable(names.read(scope.atlas.folder))),
        scripts=f"{_hash(imports)} {_hash(start)}",
        style=_style("app.css"),
        # With no < in it, nothing can end the element early.
        content=json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        imports=imports,
        start=start,
    )
    file.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return _note(holding, scope.atlas.unit)


def _modules() -> dict[str, str]:
    """An import map. A browser fetches no module from a file, so each is a data address under a bare name."""
    addresses, wanted = {}, [_FIRST_MODULE]
    for name in wanted:
        code = (_WEB / name).read_text(encoding="utf-8")
        for keyword, path in _IMPORT.findall(code):
            module = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            code = code.replace(f'{keyword} "{path}"', f'{keyword} "citu/{module}"')
            if module not in wanted:
                wanted.append(module)
        encoded = base64.b64encode(code.encode()).decode()
        addresses[f"citu/{name}"] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return addresses


def _style(name: str) -> str:
    sheet = (_WEB / name).read_text(encoding="utf-8")
    return re.sub(r'@import "(.+?)";', lambda match: _style(match[1]), sheet)


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _note(holding: Holding, unit: Unit) -> Message | None:
    count = Count(holding.documents, unit=unit).message()
    sampled = Message("export.sampled", count=count) if holding.documents < holding.selected else ""
    cut = Message("export.cut", longest=holding.longest, cut=holding.cut) if holding.cut else ""
    return Message("export.little_room", sampled=sampled, cut=cut) if sampled or cut else None
