import sys
import unicodedata

import pytest

from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.letters import Letters
from extraction.methods import extract
from extraction.settings import ExtractionSettings


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("衞生", "卫生"),
        ("衛生", "卫生"),
        ("隨著", "随着"),
        ("著作權", "著作权"),
        ("化粧枱", "化妆台"),
        ("屋簷", "屋檐"),
        ("上顎", "上颚"),
        ("什麼", "什么"),
        ("⼈⺠部⻔", "人民部门"),
        ("⻓江⻩河⻄⾭⻰⻑⾞", "长江黄河西青龙长车"),
        ("ＡＩ", "ai"),
    ],
)
def test_variants_have_one_key(one, other):
    assert fold(one) == fold(other)


def test_every_character_folds_to_one_that_folds_to_itself():
    assigned = "".join(c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c)[0] != "C")
    assert len(fold(assigned)) == len(assigned)
    assert fold(fold(assigned)) == fold(assigned)
    assert [c for c in fold(assigned) if "\u2e80" <= c <= "\u2fd5"] == ["⺀"]


@pytest.mark.parametrize("method", ["combined", "ong-chen", "yang-li"])
def test_words_with_a_character_that_folds_to_a_particle_stay_whole(method):
    text = "\n他看着，著作权。要说著作权，先查显著性。对著作权和显著性，看法不一。再看显著性，还有著作权。"
    found = extract(Corpus([text]), ExtractionSettings(method, filters=False))
    assert {"著作权", "显著性"} <= {key.text for key in found.keyphrases[0]}


def test_each_document_shows_its_own_variant_and_all_are_counted():
    spellings = ["衞生部門", "卫⽣部⻔", "卫生部门"]
    corpus = Corpus([f"{word}\n請{word}處理，隨著{word}的改革。" for word in spellings])
    assert [keys[0].text for keys in extract(corpus).keyphrases] == spellings
    assert Letters.of(corpus).count(["卫生部门", "随着"]).toarray().tolist() == [[3, 1]] * 3
