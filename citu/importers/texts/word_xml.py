"""The paragraphs and table rows in Word's XML: a DOCX file's, or that of Word 2003 and later saved as one file."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from citu.importers.files.packages import Package, beside
from citu.importers.files.problems import Problem, Refusal
from citu.model.messages import Message
from crawler import Reason

if TYPE_CHECKING:
    from lxml.etree import _Element

_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}


def package_lines(package: Package, read_chunk: Callable[[str], list[str]]) -> list[str]:
    """Read the main part and the files that it takes in (altChunk). No other link is followed, so any may dangle."""
    main = next(
        (path for _, kind, path in _links(package, "") if kind == "officeDocument"), "word/document.xml"
    )
    links = list(_links(package, main))
    targets, taken = {name: path for name, _, path in links}, set()

    def chunk(name: str) -> list[str]:
        path = targets.get(name, "")
        if path not in package:
            raise Refusal(Problem(Message("formats.missing_chunk")))
        if path in taken:  # or a small file could unfold without end
            return []
        taken.add(path)
        return read_chunk(path)

    styles = next(
        (package.xml(path) for _, kind, path in links if kind == "styles" and path in package), None
    )
    return _Body(package.xml(main), styles, chunk).lines()


def xml_lines(root: "_Element") -> list[str]:
    def chunk(_: str) -> list[str]:
        raise Refusal(Problem(Message("formats.missing_chunk")))

    return _Body(root, root, chunk).lines()


def _links(package: Package, part: str) -> Iterator[tuple[str, str, str]]:
    """Give the id, the kind and the target of each of a part's relationships."""
    listing = beside(part, f"_rels/{part.rpartition('/')[2]}.rels")
    for link in package.xml(listing) if listing in package else ():
        yield (
            link.get("Id", ""),
            link.get("Type", "").rpartition("/")[2],
            beside(part, link.get("Target", "")),
        )


class _Body:
    def __init__(
        self, root: "_Element", styles: "_Element | None", chunk: Callable[[str], list[str]]
    ) -> None:
        body = root.find(".//{*}body")
        if body is None:
            raise KeyError("body")
        self._body, self._chunk = body, chunk
        self._w = w = str(body.tag).removesuffix("body")  # the namespace differs with Word's version
        self._hidden_styles = {
            style.get(f"{w}styleId")
            for style in (() if styles is None else styles.iter(f"{w}style"))
            if self._vanishes(style)
        }

    def lines(self) -> list[str]:
        lines = list(self._within(self._body))
        if (
            not any(map(str.strip, lines))
            and next(self._body.iter("{*}drawing", "{*}pict"), None) is not None
        ):
            raise Refusal(Problem(Message("files.only_pictures"), Reason.SCANNED))
        return lines

    def _within(self, parent: "_Element") -> Iterator[str]:
        w = self._w
        for child in parent:
            if child.tag == f"{w}p":
                yield "".join(self._text(run, child) for run in child.iter(f"{w}r"))
            elif child.tag == f"{w}tr":
                yield " ".join(filter(None, self._within(child)))
            elif child.tag == f"{w}altChunk":
                yield from self._chunk(next((id for name, id in child.items() if name.endswith("}id")), ""))
            elif child.tag != f"{w}sectPr":  # where Word 2003 has its page headers
                yield from self._within(child)

    def _text(self, run: "_Element", paragraph: "_Element") -> str:
        w = self._w
        # Word keeps a text box twice, moved text in its old place too, and a pinyin guide before its character.
        asides = "{*}Fallback", f"{w}moveFrom", f"{w}rt", f"{w}footnote", f"{w}endnote"
        if next(run.iterancestors(*asides), None) is not None or self._is_hidden(run, paragraph):
            return ""
        return "".join(
            child.text or "" if child.tag == f"{w}t" else _SIGNS.get(str(child.tag).removeprefix(w), "")
            for child in run
            if child.get(f"{w}type") not in ("page", "column")
        )

    def _is_hidden(self, run: "_Element", paragraph: "_Element") -> bool:
        w, own = self._w, self._vanishes(run)
        if own is not None or not self._hidden_styles:
            return bool(own)
        styles = run.find(f"{w}rPr/{w}rStyle"), paragraph.find(f"{w}pPr/{w}pStyle")
        return any(style is not None and style.get(f"{w}val") in self._hidden_styles for style in styles)

    def _vanishes(self, owner: "_Element") -> bool | None:
        mark = owner.find(f"{self._w}rPr/{self._w}vanish")
        return None if mark is None else mark.get(f"{self._w}val") not in ("0", "false", "off")
