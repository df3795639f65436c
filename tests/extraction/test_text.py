"""The quick ways of reading a corpus, against slow and plain ones."""

import random
import re

import numpy as np
import pytest
import rjieba

from citu import sample
from extraction.corpus import Corpus
from extraction.folding import fold, simplify
from extraction.occurrences.matching import BATCH, find_all
from extraction.text import word_starts
from extraction.text.genres import CREDIT
from extraction.text.markup import find_markup
from extraction.text.spacing import close_up
from extraction.text.suffix_sorting import sort_suffixes
from extraction.words.parts_of_speech import Role, Tag, look_up
from extraction.words.tagging import recut, tag_words

STORIES = [f"{story.title}\n{story.text}" for story in sample.articles()]


@pytest.mark.parametrize("seed", range(40))
def test_the_suffixes_are_those_of_a_plain_sort(seed):
    chance = random.Random(seed)
    words = ["".join(chance.choices("山水风"[: 1 + seed % 3], k=size)) for size in (1, 2, 3, 7, 45)]
    corpus = Corpus(["".join(chance.choices([*words, ",", "a"], k=chance.randint(0, 25))) for _ in range(2)])
    plain = sorted((found[1], found.start()) for found in re.finditer("(?=([山水风]+))", corpus.text))
    texts = [text for text, _ in plain]
    shared = [
        sum(other.startswith(one[:end]) for end in range(1, len(one) + 1))
        for one, other in zip(texts, [*texts[1:], ""], strict=False)
    ]
    text_at = {position: text for text, position in plain}
    assert [text_at.pop(position) for position in corpus.index.suffixes.tolist()] == texts
    assert corpus.index.common.tolist() == shared


@pytest.mark.parametrize("kinds", [127, 128, 400, 5000, 70_000])
def test_an_alphabet_of_any_size_sorts_by_its_symbols(kinds):
    chance, in_chunks = np.random.default_rng(kinds), np.arange(kinds + 2) > 1
    common = np.arange(2, 2 + 2 * 127, 2).clip(max=kinds + 1)  # which leaves the most runs between them
    rare = [*chance.integers(1, kinds + 2, 40), kinds, kinds + 1]
    words = [chance.choice(either, size).tolist() for either in (common, rare) for size in [1, 2, 3] * 20]
    symbols = [*common.repeat(40), *(s for at in chance.integers(0, 120, 300) for s in words[at]), 1]
    text = "".join(chr(symbol) if symbol > 1 else "\0" for symbol in symbols)
    text_from = {at: re.sub("\0+", "\0", text[at:]) for at in range(len(text)) if text[at] != "\0"}
    found = sort_suffixes(np.array(symbols, np.uint32), in_chunks)
    assert found.tolist() == sorted(text_from, key=text_from.get)


def test_an_index_begun_before_documents_are_left_out_is_that_of_the_rest():
    def rows(corpus):
        suffixes, common, room = corpus.index
        return [corpus.text[at : at + room[at]] for at in suffixes], common.tolist(), sorted(suffixes)

    kept, whole = np.array([1, 2, 5, 8]), Corpus(STORIES[:10])
    whole.begin_index()
    assert rows(whole.only(kept)) == rows(Corpus([STORIES[index] for index in kept]))


def test_a_long_run_of_one_character_is_indexed():
    index = Corpus(["哈" * 300_000]).index
    assert np.array_equal(index.suffixes, np.arange(300_000)[::-1])
    assert np.array_equal(index.common[:-1], np.arange(1, 300_000))


def test_more_occurrences_than_a_batch_are_all_found():
    size = BATCH // 2 + 9
    corpus = Corpus(["哈" * size])
    positions, found = find_all(corpus, *corpus.encode(["", "哈哈", "哈", "呵"]))
    assert np.array_equal(positions, np.repeat(np.arange(size), 2)[:-1])
    assert np.array_equal(found, np.tile([2, 1], size)[:-1])


def test_a_part_of_a_corpus_is_what_its_texts_alone_would_give():
    texts = [f"{story}@某人 来源：青禾日报 😀" for story in STORIES[:12]]
    whole, fresh = Corpus(texts), Corpus(texts[1::2])
    known = {name: getattr(whole, name) for name in ("simplified", "markup", "credits", "word_starts")}
    part = whole.only(np.arange(1, 12, 2))
    assert part.text == fresh.text
    assert np.array_equal(part.alphabet[part.symbols], fresh.alphabet[fresh.symbols])
    for name in (*known, "starts", "title_ends", "is_message", "boilerplate"):
        assert np.array_equal(getattr(part, name), getattr(fresh, name)), name


def test_words_are_cut_in_batches_as_in_each_text_alone(monkeypatch):
    monkeypatch.setattr(word_starts, "BATCH", 100)
    texts = ["，".join(re.findall("[一-鿿]+", fold(story))) for story in STORIES[:20]]
    corpus = Corpus([*texts, "X光\ud83d照片"])
    expected = [word for text in texts for word in [*rjieba.cut(text), "\n"]]
    words = tag_words(corpus, corpus.word_starts)
    assert corpus.spell(words.tokens) == [*expected, "X", "光", "\ud83d", "照片", "\n"]


def test_words_are_looked_up_together_as_each_alone():
    words = ["公司", "经济市场", "经济", "的", "5g", "2024", ",", "北京", "青禾岭", "カメラ"]
    together = list(zip(*look_up(words), strict=True))
    assert together == [next(zip(*look_up([word]), strict=True)) for word in words]
    assert together[:2] == [(Tag.NOUN, True, Role.BODY), (Tag.UNKNOWN, False, Role.NONE)]


@pytest.mark.parametrize("seed", range(5))
def test_words_with_a_few_other_cuts_are_those_tagged_afresh(seed):
    corpus = Corpus(STORIES[:3])
    is_han = corpus.in_chunks[corpus.symbols]
    starts = corpus.word_starts.copy()
    starts[np.random.default_rng(seed).choice(np.flatnonzero(is_han & np.roll(is_han, 1)), 60)] ^= True
    mended, fresh = recut(corpus, tag_words(corpus, corpus.word_starts), starts), tag_words(corpus, starts)
    assert [mended.vocabulary[word] for word in mended.word] == corpus.spell_simplified(fresh.tokens)
    assert len(set(mended.vocabulary)) == len(mended.vocabulary)
    assert np.array_equal([mended.tag, mended.known], [fresh.tag, fresh.known])
    assert np.array_equal(mended.role[mended.word], fresh.role[fresh.word])


def test_characters_are_simplified_together_as_each_alone():
    text = "乾隆著作衞生麼ＡΣ\n⻔"
    assert simplify(text) == "".join(map(simplify, text)) == "干隆著作卫生么aσ\n门"


def test_every_kind_of_markup_passes_the_test_of_its_opening():
    pieces = (
        "<p> &nbsp; http://a.b www.a.b .com/a .net/a .org/a @某人 回复@某人 w640h480 ab640h480 [笑] "
        "的微博视频 的秒拍视频 微博视频 秒拍视频 展开全文 收起全文 阅读原文 查看原文 ...全文 …全文 …原文 "
        "o网页链接 网页链接 点击查看详情 转发微博 快转微博 repost 分享图片 查看图片 图片评论 评论配图 "
        "此用户未填写评价 系统默认好评"
    )
    for piece in pieces.split():
        assert list(find_markup(f"。{piece}。")) == [(1, 1 + len(piece))], piece


def test_every_kind_of_credit_passes_the_test_of_its_opening():
    credits = (
        "来源: 出处: 作者: 校对: 审核: 摄影: 供稿: Source: Author: Editor: 编辑: 原标题: 责任编辑 责编 记者: 通讯员: "
        "本文来自 文章转自 转载自 5日电 报讯 网消息 本台消息 据青禾日报报道 摄"
    )
    for credit in credits.split():
        assert CREDIT.search(fold(f" {credit}")).start() == 1, credit


def test_only_four_or_more_spaced_characters_are_closed_up():
    body = "今年将改造十八个老旧小区的供水管网，涉及居民四千户。"
    texts = [f"通 知 公 告\n{body}", f"关于 通 知 书\n{body}", f"甲 乙 丙 丁戊\n{body}"]
    assert close_up(texts) == [f"通知公告\n{body}", *texts[1:]]
