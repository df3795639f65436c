import gzip
import io
import random
import zipfile

import docx
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from citu import importers

STORY = "河西镇新建的农贸市场下月开门迎客，两百个摊位已经全部租出。"
LITTER = ["~$报告.docx", ".DS_Store", "._a.txt", "__MACOSX/a.txt", ".git/a.txt", "页_files/frame.html"]
LITTER += ["old/citu.sqlite", "old/citu-builds/a.txt"]


class LegacyName(zipfile.ZipInfo):
    """As Windows writes it: in the system's encoding, without the flag for UTF-8."""

    encoding = "gbk"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding), self.flag_bits


def zipped(members, entry=zipfile.ZipInfo):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(entry(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def warc(responses, compressed=False):
    writer = WARCWriter(file := io.BytesIO(), gzip=compressed)
    for url, status, headers, body in responses:
        head = StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=head)
        )
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def run(name, data):
        (tmp_path / name).write_bytes(data)
        return importers.read([tmp_path / name])

    return run


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        ("gbk", ["报告"]),
        ("gbk", ["年度报告", "通知"]),
        ("big5", ["年度報告", "會議記錄"]),
        ("utf-8", ["报告"]),
    ],
)
def test_names_in_any_encoding_become_titles(read, monkeypatch, encoding, titles):
    monkeypatch.setattr(LegacyName, "encoding", encoding)
    found, problems = read("a.ZIP", zipped({f"2024\\{title}.txt": STORY for title in titles}, LegacyName))
    assert ([document.title for document in found], problems) == (titles, [])


def test_archives_within_archives_are_read_and_their_problems_placed(read):
    inner = zipped(
        {"a.txt": "甲。", "b.pdf": "%PDF-", "c.jsonl.gz": gzip.compress('{"text": "乙。"}'.encode())}
    )
    found, (problem,) = read(
        "a.zip.gz", gzip.compress(zipped({"inner.zip": inner, "../z.md": "丙。", "a.png": ""}))
    )
    assert sorted(document.text for document in found) == ["丙。", "乙。", "甲。"]
    assert "inner.zip/b.pdf: it is damaged" in problem


def test_a_locked_member_is_named(read):
    data = bytearray(zipped({"a.txt": STORY, "b.txt": STORY}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    found, (problem,) = read("a.zip", data)
    assert len(found) == 1 and "b.txt: it is locked" in problem


def test_a_gzip_that_is_cut_off_gives_its_whole_lines(read):
    data = gzip.compress("".join(f'{{"text": "第{number}篇"}}\n' for number in range(2000)).encode())
    found, problems = read("a.jsonl.gz", data[: len(data) // 2])
    assert len(found) > 500 and found[500].text == "第500篇" and "cut off" in problems[-1]


@pytest.mark.only_on("posix", reason="Windows lets only administrators make symbolic links")
def test_litter_is_passed_over_in_folders_and_archives(tmp_path, read):
    files = dict.fromkeys(LITTER, "垃圾。") | {"资料 一/a.txt": "甲。", "页.html": "<p>乙。"}
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    (tmp_path / "beside.txt").write_text("别处。", encoding="utf-8")
    for name, target in {"loop": "..", "above": "../..", "self.txt": "self.txt"}.items():
        (tmp_path / "in" / "资料 一" / name).symlink_to(target)
    for found, problems in (importers.read([tmp_path / "in"]), read("a.zip", zipped(files))):
        assert (sorted(document.text for document in found), problems) == (["乙。", "甲。"], [])


HTML = {"Content-Type": "text/html"}
PACKED = gzip.compress(f"<title>市场</title><p>{STORY}".encode("gbk"))
CRAWL = [
    ("http://a.test/1", "200 OK", HTML, "<p>旧的。".encode()),
    ("http://a.test/2", "404 Not Found", HTML, "<p>找不到。".encode()),
    ("http://a.test/", "200 OK", HTML, b"<li><a href=1>Market</a>" * 5),
    ("http://a.test/3.css", "200 OK", {"Content-Type": "text/css"}, b"p {}"),
    (
        "http://a.test/1",
        "200 OK",
        HTML | {"Content-Encoding": "gzip", "Transfer-Encoding": "chunked"},
        b"%x\r\n%s\r\n0\r\n\r\n" % (len(PACKED), PACKED),
    ),
]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.warc", warc(CRAWL)), ("a.warc.gz", warc(CRAWL, True)), ("a.warc.gz", gzip.compress(warc(CRAWL)))],
    ids=["plain", "by record", "whole"],
)
def test_a_web_archive_gives_the_last_text_of_each_page(read, name, data):
    (found,), problems = read(name, data)
    assert (found.title, found.text, found.url, found.source) == ("市场", STORY, "http://a.test/1", "a.test")
    assert not problems


def test_a_web_archive_that_is_cut_off_says_so(read):
    (found,), (problem,) = read("a.warc", warc(CRAWL)[:-30])
    assert found.text == "旧的。" and "record 5: it is cut off" in problem


def word():
    document = docx.Document()
    document.add_paragraph(STORY)
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.zip", "a.txt.gz", "a.warc", "a.docx"])
def test_damage_anywhere_ends_in_a_document_or_a_problem(read, name):
    whole = {
        "a.zip": zipped({"甲.txt": STORY, "b.zip": zipped({"c.txt": STORY})}),
        "a.txt.gz": gzip.compress(STORY.encode()),
        "a.warc": warc(CRAWL),
        "a.docx": word(),
    }[name]
    chance = random.Random(name)
    for _ in range(100):
        data = bytearray(whole[: chance.choice([len(whole), len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        assert any(read(name, data))
