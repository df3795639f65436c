import pytest

from crawler.decoding import decode

SIMPLIFIED = "河西大桥今天凌晨恢复通车，此前它因更换桥面封闭了四个月。交管部门提醒，货车仍须绕行环城北路。"
TRADITIONAL = "河西大橋今天凌晨恢復通車，此前它因更換橋面封閉了四個月。交管部門提醒，貨車仍須繞行環城北路。"
TEXTS = pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIMPLIFIED, "utf-8"), (SIMPLIFIED, "gbk"), (TRADITIONAL, "gbk"), (TRADITIONAL, "big5")],
    ids=["utf-8", "gbk", "traditional gbk", "big5"],
)


@TEXTS
@pytest.mark.parametrize("damage", [b"", b"\xff", b"?"], ids=["lost", "invalid", "ascii"])
def test_a_damaged_byte_spares_the_rest_of_its_paragraph(text, encoding, damage):
    data = text.encode(encoding)
    # Traditional characters often end in an ASCII byte. Pairs fall into step again at the next, without an error.
    reach = 6 if text == SIMPLIFIED else 18
    for at in range(len(data)):
        place = len(data[:at].decode(encoding, "ignore"))
        found = decode(data[:at] + damage + data[at + 1 :])
        assert found.startswith(text[: max(place - 6, 0)]), found
        assert found.endswith(text[place + reach :]), found


@TEXTS
def test_a_cut_off_last_character_is_all_that_is_lost(text, encoding):
    assert decode(text.encode(encoding)[:-1]) == text[:-1] + "\ufffd"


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
