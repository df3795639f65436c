import json
import random

import numpy as np
import pytest
import wordfreq

from citu import sample
from extraction.combined import batches, choosing
from extraction.combined.habits import general_frequency
from extraction.combined.ranker import Ranker
from extraction.corpus import Corpus
from extraction.occurrences.matching import find_all
from extraction.text.line_wraps import unwrap

STORIES = [f"{story.title}\n{story.text}" for story in sample.articles()]


def keyphrases(texts, **choices):
    return [[key.text for key in keys] for keys in choosing.extract(Corpus(texts), **choices).keyphrases]


@pytest.mark.parametrize("term", ["ATM", "neural networks", "5G网络", "BP神经网络", "C++", "COVID-19"])
def test_latin_and_mixed_terms_are_phrases(term):
    text = f"{term}的新进展\n近年来{term}受到关注。有人认为{term}很重要，也有人对{term}表示怀疑。"
    assert term in keyphrases([text, *STORIES[:20]])[0][:3]


def test_one_document_is_enough():
    assert keyphrases(["海上风电场并网\n海上风电的成本在下降，海上风电的装机在增加。"])[0][0] == "海上风电"


def test_the_papers_example_gives_one_phrase():
    assert keyphrases(["人工智慧\n" * 50]) == [["人工智慧"]]


def test_a_new_term_that_ends_in_a_function_word_comes_out_whole():
    texts = [story.replace("，", "，氢中和", 3) for story in STORIES[::30]]
    assert all("氢中和" in keys for keys in keyphrases(texts + STORIES[1:25])[: len(texts)])


def test_both_scripts_are_one_phrase_and_each_document_keeps_its_spelling():
    found = choosing.extract(
        Corpus(["神經網絡\n談神經網絡的訓練", "神经网络\n神经网络的结构", "神经网络\n用神经网络来识图"])
    )
    assert [keys[0].text for keys in found.keyphrases] == ["神經網絡", "神经网络", "神经网络"]
    phrase = found.phrases[found.keyphrases[0][0].phrase]
    assert (phrase.text, phrase.frequency, phrase.documents, phrase.sig) == ("神经网络", 6, 3, 1.0)
    assert "yang-li" in phrase.methods


def test_a_kept_phrase_comes_first_and_a_stop_word_never_comes():
    found = keyphrases(
        ["海上风电\n说走就走的旅行，海上风电，海上风电基地"], keep=["說走就走"], stop_words=["海上风电"]
    )[0]
    assert found[0] == "说走就走"
    assert not any("海上风电" in phrase for phrase in found)


def test_bylines_disclaimers_and_markup_are_no_key_phrases():
    editors = ["甲骨文", "青铜器", "兵马俑", "唐三彩", "景泰蓝", "紫砂壶"]
    disclaimer = "郑重声明：转载稿件旨在传递资讯，并不代表灯塔快报赞同稿件观点，读者据此操作风险自担。"
    texts = [
        f"{story.title}\n<!--page.start-->**灯塔快报讯**：{story.text[:90]}\n值班主编：{editors[n % 6]}\n{disclaimer}"
        for n, story in enumerate(sample.articles()[:78])
    ]
    found = " ".join(phrase for keys in keyphrases(texts) for phrase in keys)
    assert "海上风电" in found
    assert [word for word in [*editors, "灯塔", "主编", "稿件", "page", "风险自担"] if word in found] == []


def test_a_much_reprinted_article_is_not_boilerplate():
    corpus = Corpus([STORIES[0]] * 8 + STORIES[1:200])
    assert not corpus.boilerplate[: corpus.starts[1]].any()


def test_japanese_keeps_katakana_words_whole_and_drops_particles():
    found = keyphrases(
        ["\nコンピューターの歴史は長い。コンピューターが普及すると、情報処理も情報処理の教育も変わった。"]
    )[0]
    assert (
        {"コンピューター", "情報処理"} <= set(found) <= {"コンピューター", "情報処理", "歴史", "普及", "教育"}
    )


def test_korean_drops_particles_but_not_syllables_that_look_like_them():
    found = keyphrases(
        ["\n국가는 교육을 지원한다. 교육은 국가의 의무이며, 국가가 학교를 세운다. 국가 예산은 학교에 간다."]
    )[0]
    assert {"국가", "교육", "학교"} <= set(found)
    assert not any(phrase.endswith(tuple("는을은의를에다")) for phrase in found)


def test_text_wrapped_at_a_fixed_width_is_rejoined_and_headlines_are_not():
    body = sample.articles()[0].text.replace("\n", "")
    wrapped = unwrap("题\n" + "\r\n".join(body[start : start + 25] for start in range(0, len(body), 25)))
    assert wrapped.replace("\n", "") == "题" + body
    assert all(not line[-1].isalpha() or line[-1].isascii() for line in wrapped.splitlines()[1:])
    headlines = "题\n" + "\n".join(story.title * 2 for story in sample.articles()[:20])
    assert unwrap(headlines) == headlines


@pytest.mark.parametrize("seed", range(20))
def test_matching_equals_plain_search(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices("山水风，", k=200))
    phrases = sorted(
        {"".join(chance.choices("山水风云", k=chance.randint(1, 4))) for _ in range(12)}, key=len
    )
    corpus = Corpus([text])
    positions, found = find_all(corpus, *corpus.encode(phrases))
    expected = [
        (at, n) for at in range(len(text)) for n, phrase in enumerate(phrases) if text.startswith(phrase, at)
    ]
    assert list(zip(positions.tolist(), found.tolist(), strict=True)) == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_compiled_trees_equal_a_plain_walk(seed):
    chance = np.random.default_rng(seed)
    columns = dict(zip("abc", chance.normal(size=(3, 300)).astype(np.float32), strict=True))
    trees = [
        {
            "feature": chance.integers(0, 3, 7).tolist(),
            "threshold": chance.normal(size=7).tolist(),
            "leaf": chance.normal(size=8).tolist(),
        }
        for _ in range(4)
    ]

    def walk(tree, entry, node=0):
        if node >= 7:
            return tree["leaf"][node - 7]
        return walk(
            tree,
            entry,
            2 * node + 1 + (columns["abc"[tree["feature"][node]]][entry] > tree["threshold"][node]),
        )

    odds = np.array([sum(walk(tree, entry) for tree in trees) for entry in range(300)])
    ranker = Ranker.from_json(json.dumps({"features": list("abc"), "trees": trees}))
    np.testing.assert_allclose(ranker.chances(columns), 1 / (1 + np.exp(-odds)), rtol=1e-4)


def test_the_size_of_the_batches_changes_nothing(monkeypatch):
    texts = STORIES[:30] + ["", "\n配送太慢了，没给筷子", "\n。"] * 5
    whole = choosing.extract(Corpus(texts), ["碳中和"])
    monkeypatch.setattr(batches, "ENTRIES", 40)
    parted = choosing.extract(Corpus(texts), ["碳中和"])
    assert whole.phrases and (parted.phrases, parted.keyphrases) == (whole.phrases, whole.keyphrases)


def test_everyday_frequencies_are_those_that_wordfreq_gives():
    listed = wordfreq.get_frequency_dict("zh", "large")
    chinese = [word for word in listed if not word.isascii()]
    expected = [*(listed[word] for word in chinese), wordfreq.get_frequency_dict("en", "small")["map"], 1e-9]
    np.testing.assert_allclose(
        general_frequency([*chinese, "map", "澜川日报"]), np.log10(expected) + 9, atol=1e-9
    )
