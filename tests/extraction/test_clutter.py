import pytest

from extraction.text.clutter import readable
from extraction.words.line_breaks import line_breaks


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("<!--begin-->\n\n**某某网消息**（晚间新闻）：今天下雨。<!--end-->", "今天下雨。"),
        ("某某社北京3月5日电 （记者 张三）今天下雨。(责编：李四)", "今天下雨。"),
        ("来源：某某日报\n本报记者 张三\n今天下雨。\n责任编辑：李四", "今天下雨。\n"),
        ('<p class="a">甲&amp;乙</p><p><b>丙</b><img src="a.png"/></p>', "甲&乙\n\n丙\n"),
        ("## 小结\n见[通知](https://a.cn/1)。![图](a.png)**甲****乙**", "小结\n见通知。甲乙"),
        ("**本报讯**", "本报讯"),
    ],
)
def test_markup_and_bylines_are_not_shown(stored, shown):
    assert readable(stored) == shown


@pytest.mark.parametrize(
    "text",
    [
        "*ST康美和*ST海航增长3~5倍，另一家增长1~2倍。",
        "若a<b且c>d，或a<b and c>d，则List<T>有<张三>和x<b>y。",
        "张**和李**住在**市**区，电话138****1234，2**3**4。",
        "**市**区人民法院判决。",
        "据某某网消息，今天下雨。",
        "我刚看到官网消息：明天放假。",
        "记者：请介绍一下情况\n答：好。\n记者 张三是我的朋友，他来了。",
        "@张三 #话题# [微笑] https://a.cn/?a=1&copy=2 R&D;",
        "# 话题 # 今天",
        "用 `<br>` 换行，用 `**粗**` 加粗。",
        "<!-- 全文只有这一句 -->",
    ],
)
def test_real_text_stays(text):
    assert readable(text) == text


@pytest.mark.parametrize(
    "marked",
    [
        "应习近平|邀请",
        "國家|主席|習近平",
        "新能源|汽车",
        "库皮扬斯克|方向",
        "哈提卜扎德",
        "欧阳娜娜",
        "穆罕默德·穆伊兹",
        "一带一路|倡议",
        "large |models",
    ],
)
def test_a_line_breaks_inside_no_word_or_name(marked):
    phrase = marked.replace("|", "")
    breaks = line_breaks(phrase)
    assert "".join("|" * (place in breaks) + character for place, character in enumerate(phrase)) == marked
