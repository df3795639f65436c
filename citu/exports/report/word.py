"""Set headings, paragraphs, figures and tables in a Word file. Whatever is given to it is set as plain text."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from citu.exports.lettering import one_line, width
from citu.model.languages import Language
from citu.model.messages import Message

TEXT_WIDTH = 16.0
"""Centimetres, on A4."""
_SERIF, _SANS = ("Times New Roman", "SimSun"), ("Arial", "Microsoft YaHei")
"""A Latin and a Chinese font each, which every Windows has."""
_INK, _HEADING, _QUIET = "000000", "1F3550", "55544E"
_CELL_SIZE = 9.0


class _Style(NamedTuple):
    fonts: tuple[str, str]
    size: float
    before: float = 0
    after: float = 0
    colour: str = _INK
    is_bold: bool = False
    align: Align = Align.LEFT
    spacing: float = 1.0


_STYLES = {
    "Normal": _Style(_SERIF, 10.5, 0, 5, spacing=1.2),
    "Title": _Style(_SANS, 22, 0, 8, _HEADING, True, Align.CENTER),
    "Subtitle": _Style(_SERIF, 11, 0, 12, _QUIET, False, Align.CENTER),
    "Heading 1": _Style(_SANS, 15, 18, 6, _HEADING, True),
    "Heading 2": _Style(_SANS, 12, 14, 4, _HEADING, True),
    "Caption": _Style(_SANS, 9, 6, 6, _QUIET, False, Align.CENTER),
    "List Bullet": _Style(_SERIF, 10.5, 0, 3, spacing=1.2),
    "Quote": _Style(_SERIF, 10, 0, 4, spacing=1.1),
    "Footer": _Style(_SERIF, 9, 0, 0, _QUIET, False, Align.CENTER),
    "Facts": _Style(_SERIF, 9.5, 0, 2.5),
    "Figure": _Style(_SERIF, 10.5, 8, 0, align=Align.CENTER),
    "Table Text": _Style(_SERIF, _CELL_SIZE, 1.5, 1.5),
    "Table Figures": _Style(_SERIF, _CELL_SIZE, 1.5, 1.5, align=Align.RIGHT),
    "Note": _Style(_SERIF, 9, 4, 8, _QUIET),
}


class Shaded(NamedTuple):
    text: str
    fill: str | None
    """As RRGGBB."""


class WordFile:
    def __init__(self, title: Message, language: Language) -> None:
        self._file, self.language = docx.Document(), language
        self._numbers: Counter[str] = Counter()
        self._styles = {name: self._restyle(name, style) for name, style in _STYLES.items()}
        """Name → id. python-docx would search all styles at each use of a name."""
        self._file.styles["Quote"].paragraph_format.left_indent = Cm(0.75)
        self._set_pages()
        facts = self._file.core_properties
        facts.title, facts.author, facts.comments = self.worded(title), "", ""
        facts.created = facts.modified = datetime.now(UTC)
        self.paragraph(title, style="Title")

    def worded(self, text: str) -> str:
        return one_line(text.worded(self.language) if isinstance(text, Message) else text)

    def heading(self, text: str, level: int = 1) -> None:
        self._numbers[f"level {level}"] += 1
        self._numbers[f"level {level + 1}"] = 0
        number = ".".join(str(self._numbers[f"level {above + 1}"]) for above in range(level))
        self.paragraph(f"{number} {self.worded(text)}", style=f"Heading {level}")

    def paragraph(self, *sentences: str | None, style: str = "Normal", lead: str = "") -> Paragraph:
        """Add a paragraph of these sentences. `lead` stands before them in bold."""
        paragraph, gap = self._file.add_paragraph(), " " if self.language == "en" else ""
        paragraph._p.style = self._styles[style]
        if lead:
            paragraph.add_run(self.worded(lead) + gap).bold = True
        paragraph.add_run(gap.join(self.worded(sentence) for sentence in sentences if sentence))
        return paragraph

    def introduce(self, *sentences: str | None, lead: str = "") -> None:
        """Add a paragraph that stays on the page of what follows it."""
        self.paragraph(*sentences, lead=lead).paragraph_format.keep_with_next = True

    def quote(self, text: Message, source: Message) -> None:
        paragraph = self.paragraph(text, style="Quote")
        paragraph.paragraph_format.keep_together = True
        font = paragraph.add_run(f" {self.worded(source)}").font
        font.size, font.color.rgb = Pt(9), RGBColor.from_string(_QUIET)

    def figure(self, png: bytes, caption: Message) -> None:
        paragraph = self.paragraph(style="Figure")
        paragraph.paragraph_format.keep_with_next = True
        picture = paragraph.add_run().add_picture(BytesIO(png), Cm(TEXT_WIDTH))
        picture._inline.docPr.set("descr", self.worded(caption))
        self._caption(Message("report.figure"), caption)

    def table(self, caption: Message, rows: Sequence[Sequence[str | Shaded]], *, words: int = 1) -> None:
        """Add a table in three rules, whose first row heads each page. Its first `words` columns hold no figures."""
        self._caption(Message("report.table"), caption).paragraph_format.keep_with_next = True
        cells = [[cell if isinstance(cell, Shaded) else Shaded(cell, None) for cell in row] for row in rows]
        texts = [[self.worded(cell.text) for cell in row] for row in cells]
        table, widths = self._file.add_table(len(rows), len(rows[0])), _widths(texts, words)
        table.autofit = False
        for column, size in zip(table.columns, widths, strict=True):
            column.width = size
        for number, row in enumerate(table.rows):
            for flag in ("w:cantSplit", "w:tblHeader")[: 1 if number else 2]:
                _add(row._tr.get_or_add_trPr(), flag)
            rules = (
                {"w:top": 10, "w:bottom": 4}
                if not number
                else {"w:bottom": 10}
                if number == len(rows) - 1
                else {}
            )
            for place, cell in enumerate(row.cells):
                cell.width, (paragraph,) = widths[place], cell.paragraphs
                borders = _add(cell._tc.get_or_add_tcPr(), "w:tcBorders")
                for side, eighths in rules.items():
                    _add(borders, side, val="single", sz=eighths, color=_INK)
                if fill := cells[number][place].fill:
                    _add(cell._tc.tcPr, "w:shd", val="clear", color="auto", fill=fill)
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                paragraph._p.style = self._styles["Table Text" if place < words else "Table Figures"]
                paragraph.add_run(texts[number][place]).bold = not number or None
                if number < 3 or number == len(rows) - 2:  # neither its head nor its last row stands alone
                    paragraph.paragraph_format.keep_with_next = True

    def save(self, file: Path) -> None:
        self._file.save(str(file))

    def _caption(self, kind: Message, text: Message) -> Paragraph:
        """Number a caption by a field, as Word's own are, so that the user can add others and list them."""
        self._numbers[name := self.worded(kind)] += 1
        paragraph = self.paragraph(style="Caption")
        paragraph.add_run(f"{name} ")
        _add_field(paragraph, f"SEQ {name} \\* ARABIC", self._numbers[name])
        paragraph.add_run(f"  {self.worded(text)}")
        return paragraph

    def _restyle(self, name: str, looks: _Style) -> str:
        styles = self._file.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for old in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            old.getparent().remove(old)
        font, paragraph = style.font, style.paragraph_format
        (font.name, chinese), font.size, font.bold = looks.fonts, Pt(looks.size), looks.is_bold
        font.color.rgb = RGBColor.from_string(looks.colour)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), chinese)
        if self.language == "zh":  # quotation marks and dashes are then the Chinese font's
            style.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
        _add(style.element.rPr, "w:lang", val="en-GB", eastAsia="zh-CN")
        paragraph.space_before, paragraph.space_after = Pt(looks.before), Pt(looks.after)
        paragraph.alignment, paragraph.line_spacing, paragraph.widow_control = (
            looks.align,
            looks.spacing,
            True,
        )
        return str(style.style_id)

    def _set_pages(self) -> None:
        (section,) = self._file.sections
        section.page_width, section.page_height = Cm(21), Cm(29.7)
        section.left_margin = section.right_margin = Cm((21 - TEXT_WIDTH) / 2)
        section.top_margin = section.bottom_margin = Cm(2.4)
        _add_field(section.footer.paragraphs[0], "PAGE", 1)
        settings = self._file.settings.element
        for mode in settings.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")  # else Word opens it as an old file
        for language in settings.xpath("w:themeFontLang"):
            language.set(qn("w:eastAsia"), "zh-CN")  # the template's is Japanese


def _widths(texts: Sequence[Sequence[str]], words: int) -> list[Cm]:
    """Give each column of figures the room that it needs, and share out the rest by the length of the words."""
    em, padding = _CELL_SIZE / 72 * 2.54, 0.42
    needs = [
        padding + em * max(min(width(head), 6), *(0.85 * width(text) for text in body), 1)
        for head, *body in zip(*texts, strict=True)
    ]
    wanted = [min(need / 0.85, TEXT_WIDTH / 2) for need in needs[:words]]
    room = max(TEXT_WIDTH - sum(needs[words:]), TEXT_WIDTH / 5)
    needs[:words] = [need * min(1, room / sum(wanted)) for need in wanted]
    return [Cm(need * TEXT_WIDTH / sum(needs)) for need in needs]


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    parent.append(
        child := OxmlElement(tag, {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    )
    return child


def _add_field(paragraph: Paragraph, instruction: str, shown: int) -> None:
    _add(paragraph.add_run()._r, "w:fldChar", fldCharType="begin")
    _add(paragraph.add_run()._r, "w:instrText").text = instruction
    _add(paragraph.add_run()._r, "w:fldChar", fldCharType="separate")
    paragraph.add_run(str(shown))
    _add(paragraph.add_run()._r, "w:fldChar", fldCharType="end")
