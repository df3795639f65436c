"""What many people say is a topic, a reprint counts once, and notices of one template are each their own."""

import json
import random
from collections import Counter

import pytest

from benchmarks.corpora import exported
from citu import BuildSettings, Project, sample
from extraction.analysis import analyse
from extraction.settings import ExtractionSettings

ARTICLES = [(story.title, story.text) for story in sample.articles()]
WHO = [
    place + trade
    for place in ["青川", "白沙", "东湖", "南岭", "北桥", "西塘", "金山", "石门", "松江", "柳林"]
    for trade in ["商行", "超市", "门市部", "经营部"]
]
DEEDS = {
    "食品": "使用过期食品原料",
    "处方药": "无处方销售处方药",
    "废气": "超标排放废气",
    "消防通道": "长期占用消防通道",
}
EVIDENCE = (
    "上述事实有现场检查笔录、询问笔录、现场照片等证据证明。本局已依法告知拟作出行政处罚的事实、理由和依据。"
)
APPEAL = (
    "当事人应当自收到本决定书之日起十五日内到指定银行缴纳罚款，到期不缴纳的，每日加处罚款。如不服本决定，"
    "可以在六十日内向市人民政府申请行政复议，也可以在六个月内向人民法院提起行政诉讼。复议和诉讼期间，本决定不停止执行。"
)
TEMPLATES = {
    "in the middle": f"当事人：{{who}}。经查，当事人存在{{deed}}的行为，{EVIDENCE}并处罚款{{fine}}元。{APPEAL}",
    "in the opening": f"{{who}}因{{deed}}被罚款{{fine}}元。{EVIDENCE}{APPEAL}",
    "in fields": f"当事人：{{who}}\n违法事实：{{deed}}\n罚款：{{fine}}元\n{EVIDENCE}\n{APPEAL}",
    "at the end": f"{EVIDENCE}{APPEAL}\n当事人：{{who}}\n罚款：{{fine}}元\n违法事实：{{deed}}",
    "long": f"{ARTICLES[0][1]}{ARTICLES[50][1]}经查，{{who}}存在{{deed}}的行为，罚款{{fine}}元。{EVIDENCE}{APPEAL}",
    "short": "经查，{who}存在{deed}的行为，现责令立即改正，并处罚款{fine}元，特此公告。",
}
OTHER_MESSAGES = [
    ("", f"{place}{matter}{state}，居民想知道{matter}{question}。")
    for matter in [
        "公交线路",
        "春耕生产",
        "小学招生",
        "垃圾分类",
        "医保报销",
        "路灯维修",
        "河道清淤",
        "养老服务",
    ]
    for place, state, question in [
        ("东区", "全面启动", "何时见效"),
        ("西区", "进展缓慢", "如何收费"),
        ("南区", "听取意见", "由谁负责"),
        ("北区", "完成任务", "能否持续"),
    ]
]


def add(project, documents, name="in"):
    file = project.folder.with_name(f"{name}.jsonl")
    rows = ({"id": f"{name}{n}", "title": title, "text": text} for n, (title, text) in enumerate(documents))
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    project.add([file])


@pytest.fixture
def mapped(tmp_path):
    def build(documents, **settings):
        project = Project(tmp_path / "project")
        add(project, documents)
        project.build(BuildSettings(**settings))
        return sorted(exported(project), key=lambda row: int(row["id"][2:]))

    return build


def originals(documents, shard_characters=10**7):
    texts = [f"{title}\n{text}" for title, text in documents]
    analysis = analyse(texts, ExtractionSettings(shard_characters=shard_characters))
    return analysis.originals[analysis.row].tolist()


def assert_labelled_by(rows, words, share=0.9):
    """Nearly all rows that hold a word lie in a top region whose label has it, and few others do."""
    for word in words:
        holds = [word in row["text"] for row in rows]
        named = [word in row["label_path"][0] for row in rows]
        both = sum(map(min, holds, named))
        assert both >= share * max(sum(holds), sum(named)), (word, Counter(r["label_path"][0] for r in rows))


def notices(template, count=40):
    chance = random.Random(0)
    return [
        (
            "行政处罚决定书",
            template.format(
                who=who, deed=chance.choice([*DEEDS.values()]), fine=chance.choice([500, 2000, 5000])
            ),
        )
        for who in WHO[:count]
    ]


@pytest.mark.parametrize(
    "form", ["{own}，{said}。", "{said}！{own}", "{own} {said}", "{own}\n{said}", "问题：{said}\n{own}"]
)
@pytest.mark.parametrize("weights", [(2, 1, 1), (8, 1, 1)])
def test_a_clause_that_many_reviewers_write_is_the_topic(mapped, form, weights):
    chance = random.Random(0)
    owns = [
        f"{when}给{whom}买的"
        for when in ["上周", "昨天", "春节", "暑假", "月初", "年底", "中秋", "前天", "周末", "去年"]
        for whom in [
            "妈妈",
            "爸爸",
            "同事",
            "孩子",
            "室友",
            "奶奶",
            "姐姐",
            "弟弟",
            "朋友",
            "老师",
            "邻居",
            "爷爷",
        ]
    ]
    said = chance.choices(["电池不耐用", "物流太慢了", "客服态度差"], weights, k=len(owns))
    rows = mapped([("", form.format(own=own, said=clause)) for own, clause in zip(owns, said, strict=True)])
    assert not any(row["duplicate_of"] for row in rows)
    assert all(
        any(clause[:2] in phrase for phrase in row["keyphrases"])
        for row, clause in zip(rows, said, strict=True)
    )
    assert_labelled_by(rows, ["电池", "物流", "客服"])


@pytest.mark.parametrize(
    ("message", "word"), [("噪音来源：工地", "工地"), ("请记者来曝光", "曝光"), ("夜间无法拍摄", "拍摄")]
)
def test_a_message_that_resembles_a_byline_is_kept(message, word):
    texts = [f"\n{text}" for text in [message] * 10 + [text for _, text in OTHER_MESSAGES]]
    assert any(word in phrase.text for phrase in analyse(texts, ExtractionSettings()).phrases)


@pytest.mark.parametrize("length", [40, 120, 200])
def test_longer_reviews_keep_the_clause_with_which_they_close(length):
    texts = [
        f"\n{text[:length]}。{['房间隔音太差', '早餐品种丰富'][n % 2]}。"
        for n, (_, text) in enumerate(ARTICLES)
    ]
    analysis = analyse(texts, ExtractionSettings())
    assert [word for word in ("隔音", "早餐") if not any(word in p.text for p in analysis.phrases)] == []


@pytest.mark.parametrize(
    ("message", "copies"),
    [
        (("", "小区停水三天了"), 200),
        (("", "小区停水三天了"), 5000),
        (("", "小区停水三天了"), 12),
        (
            (
                "停水",
                "小区停水三天了，物业一直不处理，打电话也没有人接。家里有老人和孩子，做饭洗澡都成问题，只能到楼下去买桶装水。请有关部门尽快查明停水原因，恢复供水，给大家一个说法。",
            ),
            200,
        ),
    ],
)
def test_each_of_many_equal_messages_is_a_document_with_a_dot_in_one_region(mapped, message, copies):
    rows = mapped([message] * copies + OTHER_MESSAGES)
    assert not any(row["duplicate_of"] for row in rows)
    assert len({(row["x"], row["y"]) for row in rows}) == len(rows)
    assert len({row["region"] for row in rows[:copies]}) == 1
    assert_labelled_by(rows, ["停水"], share=1)
    assert len({row["region"] for row in rows[copies:]}) >= 4


def test_nothing_but_one_message_makes_one_region(mapped):
    rows = mapped([("", "小区停水三天了")] * 500)
    assert len({row["region"] for row in rows}) == 1
    assert_labelled_by(rows, ["停水"])


def test_a_wave_of_equal_messages_gets_one_new_region_and_the_next_wave_joins_it(tmp_path):
    project = Project(tmp_path / "project")
    for name, documents in enumerate(
        [ARTICLES, *[[("", "小区停水三天了")] * copies for copies in (400, 30)]]
    ):
        add(project, documents, str(name))
        project.build()
    rows = exported(project)
    assert len({(row["x"], row["y"]) for row in rows}) == len(rows) == len(ARTICLES) + 430
    assert len({row["region"] for row in rows if "停水三天" in row["text"]}) == 1
    assert sum("停水" in row["label_path"][0] for row in rows) == 430


def reprints(title, text):
    return [
        (title, text),
        ("今日要闻", text),
        (title, f"本报讯（记者 王小明）{text}\n责任编辑：李华"),
        (title, f"灯塔社3月1日电（记者 赵大海）{text}\n责任编辑：周敏"),
        (title, f"来源：灯塔日报 2024-03-01 10:00\n{text}本文转载自灯塔日报。"),
        (title, text[: len(text) * 9 // 10]),
        ("", f"转载 {title}\n{text}\n欢迎关注我们"),
    ]


@pytest.mark.parametrize("shard_characters", [10**7, 15_000, 25_000])
def test_among_articles_messages_and_notices_only_reprints_count_once(shard_characters):
    title, text = ARTICLES[0]
    first = [(title, f"来源：海风网 2024-02-28 09:30\n{text}\n责任编辑：孙丽"), *ARTICLES[1:]]
    own = [*first, *[("", "小区停水三天了")] * 50, *notices(TEMPLATES["in the middle"])]
    again = [*reprints(title, text), *reprints(*ARTICLES[9]), ("处罚公告", own[-1][1])]
    expected = [*range(len(own)), *[0] * 7, *[9] * 7, len(own) - 1]
    assert originals(own + again, shard_characters) == expected


def test_an_article_reprinted_under_forty_bylines_counts_once():
    title, text = ARTICLES[0]
    copies = [(title, f"{who}网讯（记者 {who[:2]}）{text}\n编辑：{who[1:3]}") for who in WHO]
    assert originals(copies + ARTICLES[1:30]) == [0] * 40 + list(range(40, 69))


def test_a_reprint_has_only_the_phrases_that_it_holds(mapped):
    text = ARTICLES[0][1]
    original, reprint = mapped([("量子罗盘", f"{text}量子罗盘，量子罗盘。"), ("转载", text)])
    assert reprint["duplicate_of"]
    assert {"量子罗盘", "海上风电"} <= set(original["keyphrases"])
    assert "海上风电" in reprint["keyphrases"] and all(phrase in text for phrase in reprint["keyphrases"])


def test_notices_for_names_that_differ_in_one_character_stay_apart():
    texts = [
        TEMPLATES["in the middle"].format(who=who, deed="超标排放废气", fine=500) for who in ("张三", "张山")
    ]
    assert originals([("行政处罚决定书", text) for text in texts]) == [0, 1]


@pytest.mark.parametrize("template", TEMPLATES)
def test_notices_of_one_template_are_grouped_by_what_differs(mapped, template):
    rows = mapped(notices(TEMPLATES[template]))
    assert not any(row["duplicate_of"] for row in rows)
    assert all(phrase in row["title"] + row["text"] for row in rows for phrase in row["keyphrases"])
    placed = {(row["region"], deed) for row in rows for deed in DEEDS if deed in row["text"]}
    assert len(placed) == len({row["region"] for row in rows})
    if template not in ("in the opening", "short"):  # there the name and the deed are one clause
        assert_labelled_by(rows, DEEDS, share=1)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize(("count", "articles"), [(2, 0), (3, 20), (40, 208)])
def test_notices_stay_apart_however_few_they_are(template, count, articles):
    documents = notices(TEMPLATES[template], count) + ARTICLES[:articles]
    assert originals(documents) == list(range(len(documents)))
