import random
import re

import pytest
import rjieba
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.keyphrases import score
from citu import BuildSettings
from extraction.analysis import analyse
from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.settings import ExtractionSettings


def keyphrases(texts):
    return [[key.text for key in keys] for keys in extract(Corpus(texts)).keyphrases]


def test_the_stored_ranker_finds_keywords_that_it_was_never_fitted_on(labelled):
    corpus = labelled("abstracts_computing")
    assert score(corpus, extract(Corpus(corpus.texts)).keyphrases)["keyphrase_f1"] >= 0.285


@pytest.mark.parametrize(("name", "most"), [("pku", 0.015), ("cityu", 0.03)])
def test_key_phrases_seldom_cut_a_word(labelled, name, most):
    assert score(labelled(name), extract(Corpus(labelled(name).texts)).keyphrases)["broken"] <= most


def test_new_terms_come_whole_out_of_the_news_and_its_markup_does_not(labelled):
    invented, chance = "云上稻梦链", random.Random(0)
    assert len(rjieba.cut(invented)) > 1
    texts = list(labelled("news_dated").texts)
    planted = chance.sample(range(len(texts)), 20)
    for index in planted:
        for _ in range(2):
            at = chance.choice([match.end() for match in re.finditer("[，。：]", texts[index])])
            texts[index] = texts[index][:at] + invented + texts[index][at:]

    found = keyphrases(texts)

    everything = {phrase for keys in found for phrase in keys}
    assert {"新质生产力", "粤港澳大湾区", "专精特新", "一带一路", "碳达峰碳中和"} <= everything
    assert sum(invented in found[index] for index in planted) >= 15
    assert [phrase for phrase in everything if re.search("央视网|repaste", phrase)] == []


@pytest.mark.parametrize(
    ("name", "junk"),
    [
        ("news_dirty", "责任编辑|原标题|adScript|appendChild|新浪科技讯"),
        ("papers_long", "文献号|原刊|复印期号|收稿日期"),
    ],
)
def test_boilerplate_is_no_key_phrase(labelled, name, junk):
    assert [
        phrase for keys in keyphrases(labelled(name).texts) for phrase in keys if re.search(junk, phrase)
    ] == []


@pytest.mark.parametrize("name", ["news_dirty", "news_dated"])
def test_a_build_keeps_bylines_and_disclaimers_out_of_short_and_long_news(labelled, name):
    texts = labelled(name).texts
    analysis = analyse(texts[:: len(texts) // 3000 + 1], ExtractionSettings())
    junk = "责任编辑|原标题|风险自担|登载此文|新浪科技讯|新浪体育讯|央视网|本报记者|repaste|adScript"
    assert [phrase.text for phrase in analysis.phrases if re.search(junk, phrase.text)] == []


@pytest.mark.parametrize("name", ["japanese", "korean"])
def test_other_languages_map_at_least_as_well_as_k_means_on_bigrams(labelled, name):
    corpus = labelled(name)
    bigrams = TfidfVectorizer(analyzer="char", ngram_range=(2, 2), min_df=2, sublinear_tf=True).fit_transform(
        corpus.texts
    )
    clusters = KMeans(corpus.classes, n_init=3, random_state=0).fit_predict(bigrams)
    peer = adjusted_mutual_info_score([row["category"] for row in corpus.answers], clusters)
    assert corpus.score(corpus.mapped(BuildSettings(regions=corpus.classes)))["region_ami"] >= peer


def test_no_japanese_phrase_cuts_a_katakana_word_or_ends_in_a_particle(labelled):
    texts = labelled("japanese").texts
    for text, keys in zip(texts, keyphrases(texts), strict=True):
        for phrase in keys:
            before, after = (
                f"(?{side}[ァ-ヺー])" * bool(re.match("[ァ-ヺー]", edge))
                for side, edge in (("<!", phrase[0]), ("!", phrase[-1]))
            )
            assert re.search(before + re.escape(phrase) + after, text)
            assert phrase[-1] not in "のはがをにでともへや"
