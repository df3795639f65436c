import json

import pytest

from citu import Project, Selection, UserError
from citu.findings.sentences import sentences
from citu.model.passages import parse_stretch
from extraction.folding import fold


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("新华社北京3月5日电（记者 张三）今年粮食丰收。\n责任编辑：李四。", ["今年粮食丰收。"]),
        ("<!--a-->\n**央视网消息**（新闻联播）：粮价平稳。<p>库存充足。</p>", ["粮价平稳。", "库存充足。"]),
        ("一、总体要求\n（一）稳住产量。增长3.5％，详见https://a.invalid/b。", ["稳住产量。"]),
        ("他说：“要快。也要好。”大家同意！后面被截", ["他说：“要快。也要好。”", "大家同意！"]),
        ("【快讯】#疫情#今天复工了。回复@小王:好的。没有开头的引文。”", ["今天复工了。"]),
        (
            "Prices rose 3.5% in the U.S. market. They fell later.",
            ["Prices rose 3.5% in the U.S. market.", "They fell later."],
        ),
        ("3.5万人参加了活动。2024年是第十届。", ["3.5万人参加了活动。", "2024年是第十届。"]),
    ],
)
def test_only_whole_sentences_of_prose_are_quoted(text, expected):
    assert list(sentences(text)) == expected


def test_a_message_needs_no_full_stop_but_must_not_be_cut_off():
    assert list(sentences("太慢了！再也不点了", is_message=True)) == ["太慢了！", "再也不点了"]
    assert list(sentences("太慢了！等了两个...全文", is_message=True)) == ["太慢了！"]
    assert list(sentences("太慢了！等了很久，", is_message=True)) == ["太慢了！"]


def test_each_region_is_quoted_from_three_of_its_documents_at_the_very_place(sample_project):
    atlas = sample_project.atlas()
    for region in atlas.children():
        quotes = sample_project.summary(region.id).quotes
        assert len({quote.citation.document for quote in quotes}) == 3
        assert any(fold(item.phrase) in fold(quotes[0].text) for item in region.evidence)
        for quote in quotes:
            id, start, end = parse_stretch(quote.citation.place)
            document = atlas.read(id).document
            assert (document.text[start:end], document.title) == (quote.text, quote.citation.title)
            assert region.id in atlas.tree.lineage(atlas.dot(id).region)
    with pytest.raises(UserError):
        sample_project.summary(99_999)


def test_a_summary_keeps_to_the_selection(sample_project):
    region = sample_project.atlas().children()[0]
    last = sample_project.atlas().entries(region.id)[-1]
    quotes = sample_project.summary(region.id, Selection(f'"{last.title}"')).quotes
    assert [quote.citation.document for quote in quotes] == [last.id] * 3
    assert sample_project.summary(region.id, Selection("查无此词")).quotes == ()


def test_near_copies_are_quoted_once(tmp_path):
    texts = [f"送餐太慢了，等了{n}个小时才送到，饭菜都凉了" for n in "一两三四五六"]
    texts += ["骑手迷路，送餐晚点却不打电话", "下雨天送餐慢一些可以理解"]
    project = Project(tmp_path)
    project.upload("a.jsonl", "\n".join(json.dumps({"text": text}) for text in texts).encode())
    (region,) = project.build(regions=1).children()
    quoted = {quote.text for quote in project.summary(region.id).quotes}
    assert len(quoted) == 3 and quoted > set(texts[-2:])
