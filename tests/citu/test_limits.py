"""Each refusal happens in a real command that may use 1 GiB of memory and 20 seconds of processor time."""

import gzip
import io
import os
import struct
import zipfile
from functools import cache
from pathlib import Path

import pytest

from citu import Project
from citu.importers.files import limits
from citu.model.settings import BuildSettings
from tests.caps import capped

MIB = 2**20
CAPS = capped(1024 * MIB, 20)


@pytest.fixture
def refusal(citu, tmp_path):
    """What the command says of each of the files, once the good file beside them is seen to have gone in."""

    def run(names, data=None):
        names = names.split()
        for name in names if data is not None else ():
            (tmp_path / name).write_bytes(data)
        (tmp_path / "good.txt").write_text("湿地的候鸟来了。", encoding="utf-8")
        done = citu("add", *names, "good.txt", env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, **CAPS)
        assert done.returncode == 1 and done.stdout.startswith("1 document added"), done.stderr
        (cause,) = {
            line.replace(name, "") for name, line in zip(names, done.stderr.splitlines(), strict=True)
        }
        assert all(name in done.stderr for name in names)
        return cause

    return run


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def gzip_of(mebibytes):
    return gzip.compress(bytes(MIB)) * mebibytes


@cache
def zip_of_1200_mib():
    """Its one member is a block of Deflate, repeated, which spares packing it all."""
    packer = zipfile.zlib.compressobj(wbits=-15)
    stream = (packer.compress(bytes(MIB)) + packer.flush(zipfile.zlib.Z_FULL_FLUSH)) * 1200 + packer.flush()
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.txt", stream)
        archive.filelist[0].compress_type, archive.filelist[0].file_size = zipfile.ZIP_DEFLATED, 1200 * MIB
    return file.getvalue()


def test_a_huge_file_is_refused_unread(refusal, tmp_path):
    with (tmp_path / "a.jsonl").open("wb") as file:
        file.truncate(5 * 2**30)
    assert "limit of 4 GiB" in refusal("a.jsonl")


@pytest.mark.parametrize("characters", [10_000_001, 100_000_000])
def test_an_endless_document_is_refused(refusal, characters):
    assert "limit of 10,000,000 characters" in refusal("a.txt", "长".encode() * characters)


def test_a_gzip_that_unpacks_to_gigabytes_is_refused(refusal):
    assert "unpacks to over" in refusal("a.txt.gz", gzip_of(2000))


def test_a_zip_that_unpacks_to_gigabytes_is_refused(refusal):
    assert "unpacks to over 256 MiB" in refusal("a.docx a.xlsx a.zip", zip_of_1200_mib())


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx"])
def test_a_zip_that_understates_its_size_is_refused(refusal, name):
    data = zip_of_1200_mib().replace(struct.pack("<I", 1200 * MIB), struct.pack("<I", 100))
    assert "damaged" in refusal(name, data)


def test_archives_within_an_archive_share_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_ANYWAY", MIB)
    inner = {f"{number}.zip": zipped({"a.txt": "长" * (100_000 + number)}) for number in range(10)}
    (tmp_path / "a.zip").write_bytes(zipped(inner))
    report = Project(tmp_path / "p").add([tmp_path / "a.zip"])
    assert report.added == 3 and "unpacks to over 1 MiB" in report.problems[0]


def test_nesting_ends_at_its_limit(refusal, tmp_path):
    data = zipped({"a.txt": "候鸟。"})
    for _ in range(4):
        data = zipped({"a.zip": data})
    (tmp_path / "five.zip").write_bytes(data)
    assert Project(tmp_path / "p").add([tmp_path / "five.zip"]).added == 1
    assert "lies in 5 archives" in refusal("six.zip", zipped({"a.zip": data}))


def test_a_full_project_takes_no_more_and_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CORPUS_DOCUMENTS", 2)
    for name in "甲乙丙":
        (tmp_path / f"{name}.txt").write_text(name, encoding="utf-8")
    report = Project(tmp_path / "p").add([tmp_path])
    assert report.added == 2 and "at most 2 documents" in report.problems[0]


def test_the_longest_document_goes_in_and_fits_a_shard(citu, tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("长".encode() * 9_999_999, 1))
    assert citu("add", "a.txt.gz", **CAPS).stdout.startswith("1 document added")
    assert BuildSettings().shard_characters > limits.DOCUMENT_CHARACTERS


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    sizes = (limits.FILE_BYTES, limits.PAGE_BYTES, limits.UNPACKED_ANYWAY)
    counts = (limits.DOCUMENT_CHARACTERS, limits.CORPUS_DOCUMENTS, limits.UNPACKED_RATIO, limits.NESTING)
    for figure in (*map(limits.in_units, sizes), *(f"{count:,}" for count in counts)):
        assert f" {figure} " in manual
