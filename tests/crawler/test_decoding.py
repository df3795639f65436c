import subprocess
import sys
from itertools import permutations

import pytest

from citu.importers.files.file import File
from citu.importers.readers import read_file
from crawler import NoArticle, Reason
from crawler.decoding import decode, is_garbled
from crawler.reading.article import read_article

SIMPLIFIED = "河西大桥今天凌晨恢复通车，此前它因更换桥面封闭了四个月。交管部门提醒，货车仍须绕行环城北路。"
TRADITIONAL = "河西大橋今天凌晨恢復通車，此前它因更換橋面封閉了四個月。交管部門提醒，貨車仍須繞行環城北路。"
TEXTS = pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIMPLIFIED, "utf-8"), (SIMPLIFIED, "gbk"), (TRADITIONAL, "gbk"), (TRADITIONAL, "big5")],
    ids=["utf-8", "gbk", "traditional gbk", "big5"],
)
DOUBLE_BYTE = pytest.mark.parametrize(
    ("text", "encoding"), [(SIMPLIFIED, "gbk"), (TRADITIONAL, "gbk"), (TRADITIONAL, "big5")]
)


@pytest.mark.parametrize("damage", [b"", b"\xff", b"?"], ids=["lost", "invalid", "ascii"])
def test_a_damaged_byte_costs_utf_8_one_character(damage):
    data = SIMPLIFIED.encode()
    for at in range(len(data)):
        found = decode(data[:at] + damage + data[at + 1 :])
        assert found.startswith(SIMPLIFIED[: at // 3]) and found.endswith(SIMPLIFIED[at // 3 + 1 :]), found
        assert not is_garbled(found, "utf-8")


@DOUBLE_BYTE
def test_a_paragraph_that_lost_a_byte_is_refused(text, encoding):
    data = text.encode(encoding)
    for at in range(len(data)):
        damaged = data[:at] + data[at + 1 :]
        if any(0x40 <= byte < 0x80 for byte in data[at:]):  # read as a letter, it may set the pairs right
            continue
        content = read_article(b"<p>" + data + b"</p><p>" + damaged + b"</p>")
        assert content == NoArticle(Reason.UNREADABLE)
        document, problem = read_file(File("a.txt", data + b"\n" + damaged + b"\n"))
        assert (document.text, problem.cause[:7], problem.loss) == (text, "line 2:", "all")


@TEXTS
def test_a_headline_cut_in_mid_character_does_not_cost_the_article(text, encoding):
    menu = b'<ul><li><a href="/1">' + text[:8].encode(encoding)[:-1] + b"...</a></ul>"
    lines = [text[at:] + text[:at] + "。" for at in range(8)]
    html = menu + "".join(f"<p>{line}</p>" for line in lines).encode(encoding)
    assert read_article(html).text.split("\n") == lines


@TEXTS
def test_ruled_lines_and_a_long_text_do_not_hide_the_encoding(text, encoding):
    for whole in (f"{'─' * 80}\n" * 20 + text, "序\n" + text * 100 + "\n跋"):
        assert decode(whole.encode(encoding)) == whole


def test_a_hong_kong_character_is_read_wherever_it_stands():
    text = f"{TRADITIONAL}\n" * 50 + "深水埗"
    assert decode(text.encode("big5hkscs")) == text


@TEXTS
def test_a_cut_off_last_character_is_all_that_is_lost(text, encoding):
    assert decode(text.encode(encoding)[:-1]) == text[:-1] + "\ufffd"
    document, note = read_file(File("a.txt", text.encode(encoding)[:-1]))
    assert (document.text, note.cause[:7], note.loss) == (text[:-1] + "\ufffd", "line 1:", "nothing")


def texts_and_places(name, rows):
    """Read a table or JSON Lines file with these cells."""
    if name == "a.csv":
        data = b"id,text\r\n" + b"".join(b"%d,%s\r\n" % pair for pair in enumerate(rows))
    else:
        data = b"\n" + b"".join(b'{"text": "%s"}\n' % row for row in rows)
    items = list(read_file(File(name, data)))
    problems = [item for item in items if hasattr(item, "cause") and not item.is_routine]
    places = [problem.cause.arguments["place"].arguments["number"] for problem in problems]
    return [item.text for item in items if hasattr(item, "text")], places


@TEXTS
@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_cell_cut_in_mid_character_costs_its_row_alone(name, text, encoding):
    whole = text.encode(encoding)
    assert texts_and_places(name, [whole, whole[:-1], whole]) == ([text] * 2, [3])


@pytest.mark.parametrize(("own", "other"), list(permutations(["utf-8", "gbk", "big5"], 2)))
def test_a_row_in_another_encoding_is_named_and_left_out(own, other):
    def row(encoding, at):
        return (TRADITIONAL if encoding == "big5" else SIMPLIFIED)[at : at + 20]

    for start in range(20):
        texts = [row(own, at) for at in range(0, 24, 2)]
        rows = [text.encode(own) for text in texts] + [row(other, start).encode(other)]
        assert texts_and_places("a.csv", rows) == (texts, [14])


@DOUBLE_BYTE
def test_the_euro_sign_of_windows_is_no_damage(text, encoding):
    euro = b"\x80" if encoding == "gbk" else "€".encode("cp950")
    rows = [text.encode(encoding) + euro, euro + b"12" + text.encode(encoding), b"5" + euro + b"1"]
    assert texts_and_places("a.csv", rows) == ([f"{text}€", f"€12{text}", "5€1"], [])


@pytest.mark.parametrize("text", ["示", "25°", "档8", "𠮷", "it’s"])
def test_the_shortest_utf_8_is_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@TEXTS
def test_chinese_is_found_after_any_amount_of_ascii(text, encoding):
    whole = "plain words, and no more\n" * 20_000 + text
    assert decode(whole.encode(encoding)) == whole


@pytest.mark.parametrize("mark", ["\ufeff", ""], ids=["marked", "unmarked"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_whole_or_cut_off(encoding, mark):
    text = f"<p>一{SIMPLIFIED}</p>\r\n" * 3
    assert decode((mark + text).encode(encoding)) == text
    assert decode((mark + text).encode(encoding)[:-1]) == text[:-1] + "\ufffd"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("橋は今朝、四か月ぶりに開通しました。トラックは北の道を通ってください。", "cp932"),
        ("橋は今朝、四か月ぶりに開通しました。トラックは北の道を通ってください。", "euc_jp"),
        ("다리는 오늘 아침 넉 달 만에 다시 열렸습니다. 화물차는 북쪽 길로 돌아가야 합니다.", "cp949"),
    ],
)
def test_other_languages_are_not_mistaken_for_damage(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_rows_that_were_garbled_before_they_were_saved_do_not_cost_the_others():
    found = read_file(File("a.csv", f"text\n{SIMPLIFIED}\n{chr(0xFFFD) * 40}\n".encode()))
    assert next(found).text == SIMPLIFIED


def test_loading_the_reader_warns_of_nothing():
    loading = subprocess.run(
        [sys.executable, "-c", "import crawler.reading.article"], capture_output=True, check=True
    )
    assert loading.stderr == b""
