"""A review that denies a verdict is no kin of one that gives it."""

import pytest

from extraction.analysis import analyse
from extraction.settings import ExtractionSettings

PRAISE = ["好吃", "真的好吃", "很好吃呀", "好吃，还会再点", "特别好吃"]


@pytest.mark.parametrize("denial", ["不好吃", "不太好吃", "不是很好吃", "没有以前好吃"])
def test_a_denied_verdict_lies_nearer_to_other_denials_than_to_the_verdict(denial):
    texts = [f"\n{text}" for text in (denial, "一点也不好吃", "真不好吃啊", *PRAISE, "送得太慢", "包装破了")]
    analysis = analyse(texts, ExtractionSettings())
    vectors = analysis.features.vectors.whole()[analysis.row].toarray()
    likeness = vectors @ vectors[0]
    assert likeness[1:3].min() > 2 * likeness[3:].max()
