"""What every method promises."""

import pytest

from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.settings import METHODS, ExtractionSettings

TEXTS = [
    "光伏发电\n沙漠里建起光伏发电，光伏发电，带动储能电池。储能电池，很安全。",
    "储能电池\n工厂生产储能电池；储能电池：配合光伏发电。山的那边，也用C++。",
    "光伏發電\n屋頂裝上光伏發電！光伏發電？省錢。",
]

pytestmark = pytest.mark.parametrize("method", METHODS)


def phrases_of(texts, method, **choices):
    found = extract(Corpus(texts), ExtractionSettings(method, **choices))
    return {phrase.text: phrase for phrase in found.phrases}


def test_the_papers_example_gives_that_phrase_alone(method):
    assert list(phrases_of(["人工智慧\n" * 50], method)) == ["人工智慧"]


def test_a_phrase_says_why_it_was_chosen(method):
    phrase = phrases_of(TEXTS, method)["光伏发电"]
    assert (phrase.frequency, phrase.documents) == (7, 3)
    assert phrase.methods
    assert (phrase.mi or phrase.sig) > 0


def test_key_phrases_come_best_first_in_the_documents_own_spelling(method):
    keyphrases = extract(Corpus(TEXTS), ExtractionSettings(method)).keyphrases
    assert [keys[0].text for keys in keyphrases] == ["光伏发电", "储能电池", "光伏發電"]


def test_kept_phrases_are_found_however_rare_and_absent_ones_are_not(method):
    found = phrases_of(TEXTS, method, keep=["山的那邊", "c++", "C++", "海底电缆"])
    assert (found["山的那边"].frequency, found["C++"].frequency) == (1, 1)
    assert "光伏发电" in found
    assert "海底电缆" not in found


def test_no_phrase_holds_a_users_stop_word(method):
    found = phrases_of(TEXTS, method, stop_words=["電池"])
    assert "光伏发电" in found
    assert not [text for text in found if "电池" in text]


@pytest.mark.parametrize("texts", [[""], ["12 34", "。"], ["山"]])
def test_text_without_phrases_gives_none(method, texts):
    found = extract(Corpus(texts), ExtractionSettings(method))
    assert (found.phrases, found.keyphrases) == ([], [[]] * len(texts))
