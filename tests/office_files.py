"""Small Word, OFD, MHTML and PDF files, made of given texts."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

FILES = Path(__file__).parent / "citu" / "files"
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def saved_doc(version=b"\xec\xa5\x01\x01", flags=0):
    """A notice that LibreOffice saved as Word 97, with a page header, a table, a pinyin guide and hidden text."""
    data = bytearray((FILES / "notice.doc").read_bytes())
    at = data.index(b"\xec\xa5\x01\x01")
    data[at : at + 4] = version
    data[at + 11] |= flags
    return bytes(data)


def paragraphs(*lines):
    return "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)


def docx(body, **linked):
    """Each linked part is given by its name, with "_" for the dot."""
    links = "".join(
        f'<Relationship Id="{name}" Type="{R}/{name.partition("_")[0]}" Target="/word/{name.replace("_", ".")}"/>'
        for name in linked
    )
    return zipped(
        {
            "word/document.xml": f'<w:document {W} xmlns:r="{R}"><w:body>{body}</w:body></w:document>',
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
        }
        | {f"word/{name.replace('_', '.')}": data for name, data in linked.items() if data}
    )


def ofd(*pages):
    """Each page is a list of (x, y, text), in type 5 mm wide."""
    listed = "".join(f'<Page BaseLoc="Pages/{number}.xml"/>' for number in range(len(pages)))
    parts = {"OFD.xml": "<OFD><DocRoot>/Doc_0/Document.xml</DocRoot></OFD>"}
    parts["Doc_0/Document.xml"] = f"<Document><Pages>{listed}</Pages></Document>"
    for number, page in enumerate(pages):
        shapes = "".join(
            f'<TextObject Boundary="{x} {y} 9 6" Size="5">'
            f'<TextCode X="0" Y="5" DeltaX="g 999999999999 5">{text}</TextCode></TextObject>'
            for x, y, text in page
        )
        parts[f"Doc_0/Pages/{number}.xml"] = f"<Page>{shapes}</Page>"
    return zipped(parts)


def mhtml(html, encoding="utf-8", transfer="base64"):
    message = EmailMessage()
    message.set_content(html.encode(encoding), "text", "html", cte=transfer)
    message.add_related(b"GIF89a" * 50, "image", "gif")
    return message.as_bytes()


def placed_pdf(page):
    """The page is a list of (x, y, text), drawn in that order in type 10 points wide."""
    shown = "".join(
        f"BT /F 10 Tf {x} {800 - y} Td <{text.encode('utf-16-be').hex()}> Tj ET " for x, y, text in page
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 1/Kids[4 0 R]>>",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype"
        "/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 1190 842]/Resources<</Font<</F 3 0 R>>>>/Contents 5 0 R>>",
        f"<</Length {len(shown)}>>\nstream\n{shown}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()
