"""The text of a file that Word or WPS opens. Its bytes tell its format: sites give any of them the suffix .doc."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.mhtml import pages_in
from citu.importers.files.packages import DAMAGE, Package, parse_xml
from citu.importers.files.problems import GARBLED, LOCKED, Problem, Refusal
from citu.importers.texts.headlines import titled
from citu.importers.texts.word_xml import package_lines, xml_lines
from citu.model.messages import Message
from crawler import Reason
from crawler.decoding import UNDECODED
from crawler.reading.formats import COMPOUND_FILE, is_mhtml

_DAMAGED = Problem(Message("files.no_word"))
_OLD = Problem(Message("files.old_word"), Reason.OLD_WORD)
_WORD_XML = re.compile(r"<(?:\w+:)?(?:wordDocument|package|document)\s")
_WORD_97, _WORD_95 = b"\xec\xa5", re.compile(rb"\xdc\xa5[\x65-\x69]\0")
"""How the text's stream begins. A stream lies at a multiple of 64 bytes."""
_FILLER = "\u2060"
_UNIT = rb"(?:[^\x13\x15]\0|.[^\0])"
"""A character in UTF-16 that neither opens nor closes a field."""
_PINYIN_FIELD = re.compile(
    rb"(?s)\x13\0(?: \0)?E\0Q\0 \0%b{0,120}?\\\0u\0p\0%b{0,60}?\)\0[,;]\0(%b{1,20}?)\)\0(?: \0)?(?:\x14\0)?\x15\0"
    % (_UNIT, _UNIT, _UNIT)
)
_RTF_PINYIN = re.compile(
    r"\{\\field\{\\\*\\fldinst[\s{]*EQ [^{}]{0,400}?\\up[^{}]{0,200}?\)[,;]([^{})]{1,200})"
    r"\)[\s}]*(?:\{\\fldrslt[\s{]*\}\}?)?\}"
)
_RTF_UNSEEN = re.compile(r"\{(?=(?:\\[a-z]+-?\d*\s*){0,40}?\\(?:v|deleted)[\s\\])")
"""Opens a group of hidden or deleted text."""


def read_word(file: File) -> Iterator[Item]:
    try:
        lines = _lines(file, limits.Allowance(len(file.data)))
    except DAMAGE:
        raise Refusal(_DAMAGED) from None
    yield titled("\n".join(filter(None, map(str.strip, lines))), file.stem)


def _lines(file: File, allowance: limits.Allowance) -> list[str]:
    if file.depth > 2 * limits.NESTING:
        raise Refusal(_DAMAGED)
    if file.data.startswith(b"PK"):
        package = Package(file.data, allowance)
        return package_lines(package, lambda path: _chunk(file.member(path, package.read(path)), allowance))
    if file.data.startswith(COMPOUND_FILE):
        return _binary_lines(file)
    if problem := limits.page_problem(len(file.data)):
        raise Refusal(problem)
    try:
        text = file.text.lstrip()
    except Refusal:
        raise Refusal(_OLD if file.suffix == ".wps" else _DAMAGED) from None
    if text.startswith("{\\rtf"):
        return _rtf_lines(text)
    if is_mhtml(text[:2048].encode()):
        text = replace(file, content=pages_in(file)[0][0]).text
    elif not text.startswith("<"):
        if file.suffix == ".docx":
            raise Refusal(_DAMAGED)
        return _legible(text).split("\n")
    elif _WORD_XML.search(text, 0, 2048):
        # A picture's text may be longer than the parser allows.
        return xml_lines(parse_xml(re.sub(r"(:bin(?:ary)?Data\b[^<>]*(?<!/)>)[^<]+", r"\1", _legible(text))))
    return _shown(_legible(text))


def _chunk(file: File, allowance: limits.Allowance) -> list[str]:
    """Read a file that Word would merge into the text. HTML need not open with a tag there."""
    is_html = file.suffix in (".html", ".htm", ".xhtml") and not is_mhtml(file.data)
    return _shown(_legible(file.text)) if is_html else _lines(file, allowance)


def _legible(text: str) -> str:
    if UNDECODED in text:
        raise Refusal(GARBLED)
    return text


def _shown(html: str) -> list[str]:
    from citu.importers.texts.visible import visible_lines

    return [line.text for line in visible_lines(html) if line.is_content]


def _binary_lines(file: File) -> list[str]:
    """Read the format of Word 97 to 2003, which is also that of WPS since 2005."""
    from office_oxide import Document, OfficeOxideError

    data = file.data
    # Word 95 does not say which code page its text is in.
    if any(found.start() % 64 == 0 for found in _WORD_95.finditer(data)):
        raise Refusal(_OLD)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal(LOCKED)
    # A character with a pinyin guide lies within a field's code, which the library leaves out.
    data = _PINYIN_FIELD.sub(
        lambda field: field[1] + _FILLER.encode("utf-16-le") * ((len(field[0]) - len(field[1])) // 2), data
    )
    try:
        html = Document.from_bytes(data, "doc").to_html()
    except OfficeOxideError as error:
        if re.search("encrypt|password", str(error), re.IGNORECASE):
            raise Refusal(LOCKED) from None
        raise Refusal(_OLD if file.suffix == ".wps" and _WORD_97 not in data else _DAMAGED) from None
    if "[output truncated: " in html:  # a small file may repeat a piece of its text without end
        raise Refusal(limits.too_large(Message("files.document_too_long", limit=limits.DOCUMENT_CHARACTERS)))
    html = re.sub(r"(?s)<(header|footer)>.*?</\1>", "", html.replace(_FILLER, ""))
    lines = _shown(re.sub(r"(?s)<tr>.*?</tr>", lambda row: re.sub("</?p>", " ", row[0]), html))
    if not lines and "<img" in html:
        raise Refusal(Problem(Message("files.only_pictures"), Reason.SCANNED))
    return lines


def _rtf_lines(source: str) -> list[str]:
    from striprtf.striprtf import rtf_to_text

    if not source.rstrip().endswith("}"):
        raise Refusal(Problem(Message("files.cut_off")))
    source = _RTF_UNSEEN.sub(r"{\\*\\unseen", _RTF_PINYIN.sub(r"{\1}", source))
    try:
        text = rtf_to_text(source)  # type: ignore[no-untyped-call]
    except (LookupError, TypeError):
        raise Refusal(_DAMAGED) from None
    # RTF writes a rare character as two halves.
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    return [line.replace("|", " ") if line.endswith("|") else line for line in whole.split("\n")]
