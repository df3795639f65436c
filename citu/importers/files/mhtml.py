"""Unpack MHTML, in which browsers and Office save a page with its pictures as one file."""

import re
from codecs import BOM_UTF8
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from typing import cast

from citu.importers.files import limits
from citu.importers.files.file import File
from citu.importers.files.problems import Problem, Refusal
from citu.model.messages import Message


def pages_in(file: File) -> list[tuple[bytes, str | None]]:
    """Take the page and its frames out of an MHTML file, which packs them as an e-mail does, with their addresses."""
    if problem := limits.page_problem(len(file.data)):
        raise Refusal(problem)
    data = file.text.encode() if file.encoding.startswith("utf-16") else file.data.removeprefix(BOM_UTF8)
    try:
        parts = list(message_from_bytes(b"\n".join(map(bytes.rstrip, data.lstrip().splitlines()))).walk())
    except RecursionError:
        parts = []
    pages = [part for part in parts if part.get_content_type() == "text/html"]
    if not pages:
        raise Refusal(Problem(Message("formats.no_mhtml")))
    # A file that is cut off among its pictures still has its page.
    if pages[0] is parts[-1] and any(
        isinstance(flaw, CloseBoundaryNotFoundDefect) for flaw in parts[0].defects
    ):
        raise Refusal(Problem(Message("files.cut_off")))
    places = ("".join(str(page.get("Content-Location", "")).split()) for page in pages)
    return [
        (cast(bytes, page.get_payload(decode=True)), place if re.match("https?://", place) else None)
        for page, place in zip(pages, places, strict=True)
    ]
