"""Key phrases are whole, distinct and the writer's own, on the kinds of text that users bring."""

import re

import pytest

from citu import sample
from extraction.analysis import analyse
from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.settings import METHODS, ExtractionSettings
from extraction.text.spacing import close_up
from extraction.users_lists import kept_words

STORIES = [f"{story.title}\n{story.text}" for story in sample.articles()[::8]]
PIPES = (
    "青禾 县 今年 将 改造 18 个 老旧 小区 的 供水管 网 ， 涉及 居民 四千 户 。 供水管 网 漏损 严重 ， "
    "5G 基站 和 smart meter 也 将 接入 供水管 网 。"
)


def keyphrases(texts, **choices):
    found = extract(Corpus(texts), ExtractionSettings(**choices))
    return [[key.text for key in keys] for keys in found.keyphrases]


def of_message(text, **choices):
    return keyphrases([f"\n{text}", *STORIES], **choices)[0]


@pytest.mark.parametrize(
    "name", ["艾尔文·柯塔斯", "玛丽安·德沃林", "阿迪力·托合塔", "约翰·F·肯尼迪", "瑪麗·居里", "买买提•艾力"]
)
def test_a_name_with_a_dot_stays_whole(name):
    found = of_message(f"导演{name}的新片首映。{name}说，影片拍了六年。观众对{name}十分敬佩。")
    assert [phrase for phrase in found if phrase in name or name in phrase] == [name]


def test_a_dot_between_other_words_joins_no_name():
    assert "张家口·怀来县" not in of_message("张家口·怀来县的葡萄熟了")


@pytest.mark.parametrize(
    "name", ["青禾国际海洋生态环境监测技术研究中心", "工业和信息化部", "住房和城乡建设部"]
)
def test_a_long_name_comes_whole_and_without_its_pieces(name):
    text = f"新规发布\n昨天，{name}发布了新规。据{name}介绍，新规下月施行。企业可以向{name}咨询。"
    found = keyphrases([text, *STORIES])[0]
    assert [phrase for phrase in found if phrase in name or name in phrase] == [name]


def test_a_list_has_at_most_two_forms_of_one_phrase():
    text = (
        "全国秋粮收购进展顺利\n秋粮收购进入高峰。全国秋粮收购量超过一亿吨，秋粮收购进度快于去年。"
        "秋粮收购价格稳定，秋粮收购量还会增加。各地保障秋粮收购资金，秋粮收购进度和秋粮收购价格每周公布。"
    )
    assert 1 <= sum("秋粮" in phrase for phrase in keyphrases([text, *STORIES])[0]) <= 2


def test_a_short_text_is_not_padded():
    assert of_message("我觉得其实有点像是发动机以后才出现的") == ["发动机"]


@pytest.mark.parametrize(
    ("review", "verdicts"),
    [
        ("配送慢，还没给筷子", {"配送慢", "没给筷子"}),
        ("味道还不错，就是分量太少了", {"味道还不错", "分量太少"}),
        ("屏幕很清晰但是电池不耐用", {"屏幕很清晰", "电池不耐用"}),
        ("空調不製冷，房間很髒", {"空調不製冷", "房間很髒"}),
        ("汤都洒了，也没有餐具", {"汤都洒了", "没有餐具"}),
    ],
)
def test_a_review_gives_the_thing_and_what_is_said_of_it(review, verdicts):
    assert set(of_message(review)) == verdicts


def test_a_review_with_nothing_else_gives_its_verb():
    assert "拉肚子" in of_message("吃完就一直拉肚子")


def test_a_topic_is_a_phrase_and_house_numbers_make_none():
    assert of_message("#武汉的樱花开了#周末去看")[0] == "武汉的樱花开了"
    assert not any("和" in phrase for phrase in of_message("小区1#楼和2#楼的电梯停运"))


def test_what_a_platform_wrote_is_neither_phrase_nor_feature():
    posts = [
        "转发微博",
        "回复@山间船长:口罩到货[泪流满面]//@橘色鲸鱼208:药店排队 O网页链接",
        "医院物资告急 L山间船长的微博视频 w640h480 ...展开全文c",
        "轉發微博 @橘色鲸鱼208@山间船长 口罩涨价[泪流满面][doge] w640h480",
    ]
    analysis = analyse([f"\n{post}" for post in posts * 2] + ["\n船长出海"], ExtractionSettings())
    names = [phrase.text for phrase in analysis.phrases] + list(analysis.features.vectors.names)
    assert "口罩" in "".join(names)
    assert [name for name in names if re.search("[转微博回复鲸鱼泪链频展]|w640|doge|.船长|.山间", name)] == []


def test_a_chemists_at_sign_names_nobody():
    assert not Corpus(["\nFe3O4@SiO2复合材料"]).markup.any()


@pytest.mark.parametrize("spaced", [PIPES, " ".join(PIPES.replace(" ", "")), PIPES.replace(" ", "\u3000")])
def test_spaced_text_gives_the_phrases_of_running_text(spaced):
    running = re.sub(r"(?<![a-z])\s|\s(?![a-z])", "", spaced)
    if "s m a r t" in spaced:
        running = running.replace(" ", "")
    assert "供水管网" in of_message(spaced)
    assert of_message(spaced) == of_message(running)


def test_spaces_that_stand_for_commas_stay():
    texts = ["\n味道不错 送餐很快 包装严实 分量很足 下次再来 五星好评", "\n好吃 实惠"]
    assert close_up(texts) == texts


def test_a_short_text_is_closed_up_where_the_others_are_spaced():
    assert close_up([PIPES, "\n送餐 太 慢"])[1] == "\n送餐太慢"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("word", ["澜川", "浮游植物", "植物群"])
def test_no_phrase_holds_a_stop_word(method, word):
    text = (
        "澜川市的浮游植物群落\n#澜川市浮游植物群落#，澜川市调查浮游植物群落。澜川市，浮游植物群落，水质，水质"
    )
    found = extract(Corpus([text, *STORIES]), ExtractionSettings(method, stop_words=[word]))
    assert found.phrases
    assert [phrase.text for phrase in found.phrases if word in phrase.text] == []


def test_a_stop_word_of_one_character_bars_only_that_word():
    assert "人工智能" in of_message("人工智能的发展离不开人", stop_words=["人"])


def test_a_noun_names_a_subject_better_than_a_verb():
    found = extract(Corpus(["\n一定要办好", "\n我去了卫生院", *STORIES]))
    naming = {phrase.text: phrase.naming for phrase in found.phrases}
    assert naming["卫生院"] > 0.5 > naming["办好"]


def test_a_jieba_dictionary_gives_its_words():
    lines = [
        "镀锌管道 100 n",
        "送水车 50",
        "小青瓦 nz",
        "C++ 3 nz",
        "云计算\t5",
        "iPhone 15",
        "deep learning",
        " ",
    ]
    assert kept_words(lines) == (
        "镀锌管道",
        "送水车",
        "小青瓦",
        "C++",
        "云计算",
        "iPhone 15",
        "deep learning",
    )
