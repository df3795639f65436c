"""ZIP, gzip and WARC. They are unpacked to memory or to nameless files, so no name in one can reach the disk."""

import errno
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from gzip import GzipFile
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile, ZipInfo
from zlib import error as DeflateError

from citu.importers.files import limits
from citu.importers.files.content import Content, joined
from citu.importers.files.file import File, Item, spans_of
from citu.importers.files.ignored_files import without_ignored
from citu.importers.files.limits import ZIP_ERRORS, Allowance
from citu.importers.files.problems import Problem, Refusal
from citu.model.messages import Message
from citu.store import watching
from crawler import Reason
from crawler.decoding import decode, encoding_of

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_GZIP = b"\x1f\x8b"
SUFFIXES = (".zip", ".gz", ".warc")
_READABLE_IN_PART = (".jsonl", ".ndjson", ".warc")


def read_archive(file: File, suffixes: Container[str]) -> Iterator[Item]:
    """The members that have one of the suffixes. Archives within it are opened here, to share its allowance."""
    try:
        yield from _opened(file, suffixes, Allowance(len(file.data)))
    except Refusal as refusal:
        yield refusal.problem


def _opened(file: File, suffixes: Container[str], allowance: Allowance) -> Iterator[Item]:
    if file.depth >= limits.NESTING:
        yield limits.too_large(Message("files.nested_too_deep", limit=limits.NESTING))
        return
    is_gzip = file.suffix == ".gz" or file.data.startswith(_GZIP)
    if file.suffix == ".warc" and not is_gzip:
        from citu.importers.archives.warc import read_warc  # with the readers of all that sites serve

        yield from read_warc(file, allowance)
        return
    for item in _unzipped(file, allowance) if is_gzip else _members(file, suffixes, allowance):
        if isinstance(item, File) and item.suffix in SUFFIXES:
            within = _opened(item, suffixes, allowance)
            yield from within if is_gzip else (_named(inner, item) for inner in within)
            continue
        if isinstance(item, File) and item.content[:4] == b"PK\3\4":
            with suppress(*ZIP_ERRORS):  # its own reader names the damage
                allowance.draw_for_package(item.data)
        yield item


def _named(item: Item, archive: File) -> Item:
    if isinstance(item, Problem):
        return item.at(archive.name)
    if isinstance(item, File):
        return replace(item, name=f"{archive.name}/{item.name}")
    return item


def _unzipped(file: File, allowance: Allowance) -> Iterator[File | Problem]:
    name = file.stem if file.suffix == ".gz" else PurePosixPath(file.name).name
    name += "" if PurePosixPath(name).suffix else ".txt"
    if not file.data.startswith(_GZIP):  # browsers unpack a download and leave its name
        yield file.member(name, file.data)
        return
    size, is_whole = 0, True
    try:  # measured first, so that what is refused never takes up memory
        with GzipFile(fileobj=BytesIO(file.data)) as stream:
            while chunk := stream.read1(limits.MIB):
                allowance.draw(len(chunk))
                size += len(chunk)
                watching.advance()
    except EOFError:
        is_whole = False
    except (OSError, DeflateError):
        yield Problem(Message("files.damaged_archive"))
        return
    if is_whole or (size and name.lower().endswith(_READABLE_IN_PART)):
        yield file.member(name, _unpacked(GzipFile(fileobj=BytesIO(file.data)), size))
    if not is_whole:
        yield Problem(Message("files.cut_off"))


def _members(file: File, suffixes: Container[str], allowance: Allowance) -> Iterator[File | Problem]:
    try:
        archive = ZipFile(BytesIO(file.data))
    except ZIP_ERRORS:
        yield Problem(Message("files.no_zip"))
        return
    with archive:
        names = _names(archive.infolist())
        wanted = without_ignored(names)
        members = [
            (name, member)
            for name, member in zip(names, archive.infolist(), strict=True)
            if name in wanted and not name.endswith("/") and PurePosixPath(name).suffix.lower() in suffixes
        ]
        if not members:
            yield Problem(Message("files.nothing_in_archive"))
        allowance.draw(sum(member.file_size for _, member in members))
        members.sort(key=lambda pair: pair[0])
        spans = spans_of([member.file_size for _, member in members])
        for (name, member), span in zip(members, spans, strict=True):
            if member.flag_bits & _ENCRYPTED:
                yield Problem(Message("files.locked_member"), Reason.LOCKED).at(name)
            elif member.compress_type not in limits.METHODS:
                yield Problem(Message("files.not_deflate")).at(name)
            else:
                yield _member(file, name, archive, member, span)


def _member(
    file: File, name: str, archive: ZipFile, member: ZipInfo, span: tuple[float, float]
) -> File | Problem:
    try:
        with archive.open(member) as stream:
            return file.member(name, _unpacked(stream, member.file_size + 1), *span)  # the size may be a lie
    except ZIP_ERRORS as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        return Problem(Message("files.damaged_archive")).at(name)


def _unpacked(stream: IO[bytes] | GzipFile, size: int) -> Content:
    def blocks() -> Iterator[bytes]:
        for start in range(0, size, limits.MIB):
            watching.advance()
            yield stream.read(min(limits.MIB, size - start))

    return joined(blocks())


def _names(members: list[ZipInfo]) -> list[str]:
    """Windows writes names in the system's encoding without saying which, and zipfile takes it for cp437."""
    raw = {
        place: member.orig_filename.encode("cp437")
        for place, member in enumerate(members)
        if not member.flag_bits & _UTF8_NAME
    }
    encoding = encoding_of(b"\n".join(raw.values()))
    return [
        (decode(raw[place], encoding) if place in raw else member.filename).replace("\\", "/")
        for place, member in enumerate(members)
    ]
