"""Where texts are cut, and which collections are cut at all."""

import random
from itertools import pairwise

import numpy as np
import pytest

from citu import sample
from citu.atlas.passages.cutting import LONGEST_PARAGRAPH, cut
from citu.atlas.passages.numbering import numbered
from citu.build import units
from citu.importers.files.file import File, ReadSettings
from citu.importers.texts.lines import looks_like_lines
from citu.model.passages import document_of

STORIES = list(sample.articles())
PARAGRAPHS = [story.text.replace("\n", "")[:220].rpartition("。")[0] + "。" for story in STORIES[::13]]


def choose(texts):
    return units.choose(texts, np.array(list(map(len, texts))))


def pieces(text, unit="passage"):
    return [text[start:end] for start, end in cut(text, unit)]


@pytest.mark.parametrize("unit", ["passage", "sentence"])
def test_nothing_but_white_space_is_left_between_the_pieces_of_any_text(unit):
    chance = random.Random(0)
    signs = [
        *"。！？…，；”）.\n\r\t \u3000😀𠀀a1#",
        "\r\n",
        "\n\n",
        "一、",
        "第二章",
        "字" * 700,
        *PARAGRAPHS[:5],
    ]
    for _ in range(300):
        text = "".join(chance.choices(signs, k=chance.randrange(40))) + "完"
        stretches = cut(text, unit)
        assert all(end <= start for (_, end), (start, _) in pairwise(stretches))
        assert all(piece and piece == piece.strip() for piece in pieces(text, unit))
        assert "".join("".join(pieces(text, unit)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "heading", ["一、总体要求", "## 总体要求", "第三章 总体要求", "总体要求", "（二）总体要求"]
)
def test_a_heading_begins_a_passage_and_stays_with_what_it_heads(heading):
    section = "我们要继续推进农业现代化，保障粮食安全，提高农民收入，改善农村的生活条件。"
    assert pieces(f"{section}\n{heading}\n{section}") == [section, f"{heading}\n{section}"]


def test_unrelated_paragraphs_are_a_passage_each():
    assert pieces("\n\n".join(PARAGRAPHS)) == PARAGRAPHS


def test_numbered_briefs_stay_apart_and_a_signature_joins_the_last():
    briefs = [f"{number}、{text[:45]}。" for number, text in enumerate(PARAGRAPHS[:4], 1)]
    assert pieces("\n".join([*briefs, "办公室", "2024年3月"])) == [
        *briefs[:3],
        f"{briefs[3]}\n办公室\n2024年3月",
    ]


@pytest.mark.parametrize("joint", ["\n", "\r\n", "\n\n"])
def test_wrapped_lines_are_not_cut_in_mid_sentence(joint):
    text = joint.join(whole[at : at + 28] for whole in PARAGRAPHS for at in range(0, len(whole), 28))
    assert all(piece.endswith("。") for piece in pieces(text))
    assert len(PARAGRAPHS) / 2 <= len(pieces(text)) <= 2 * len(PARAGRAPHS)
    assert len(pieces(text, "sentence")) == len(pieces("\n".join(PARAGRAPHS), "sentence"))


@pytest.mark.parametrize("stop", ["。", "。\n"])
def test_no_line_breaks_and_tiny_paragraphs_both_give_passages_of_a_readable_length(stop):
    found = pieces("".join(PARAGRAPHS).replace("。", stop))
    assert all(piece.endswith("。") and 30 <= len(piece) <= LONGEST_PARAGRAPH for piece in found)
    assert len(PARAGRAPHS) / 2 <= len(found) <= 2 * len(PARAGRAPHS)


def test_sentences_keep_their_quotes_numbers_and_addresses():
    sentences = ["他说：“太慢了！”", "花了3.5元……", "见 http://a.cn/b?c=1 吧？！", "It was cold.", "还行～😀"]
    assert pieces(" ".join(sentences), "sentence") == sentences
    assert pieces("好吃。！！\n。。。", "sentence") == ["好吃。！！\n。。。"]


def test_a_passage_keeps_its_number_when_the_text_before_it_changes_and_a_repeated_one_has_its_own():
    before = numbered(7, "\n".join(PARAGRAPHS[1:]), "passage")
    after = numbered(7, "\n".join(PARAGRAPHS), "passage")
    assert list(after)[1:] == list(before) and set(map(document_of, after)) == {7}
    assert len(numbered(7, "好吃。" * 50, "sentence")) == 50


def joined(stories):
    return "\n" + "\n".join(story.text for story in stories)


def test_the_unit_follows_the_documents():
    shuffled = random.Random(0).sample(STORIES, len(STORIES))
    articles = [f"{story.title}\n{story.text}" for story in shuffled]
    assert choose(articles) == choose(articles[:30]) == choose(articles[:1]) == ("document", "usual")
    assert choose([joined(shuffled[:15])]) == ("passage", "long")
    assert choose([joined(shuffled), *articles[:10]]) == ("passage", "long")
    assert choose([joined(shuffled[:40]), *articles]) == ("document", "usual")
    assert choose([joined(shuffled[at : at + 5]) for at in range(0, 200, 5)]) == ("passage", "digests")
    footed = [f"{article}\n" + "\n".join(PARAGRAPHS[:4]) for article in articles]
    translated = [f"{article}\n" + f"Summary {'of this text. ' * 20}\n" * 4 for article in articles]
    assert (
        choose(footed)
        == choose(translated)
        == choose(["\n" + "Words alone. " * 90] * 9)
        == ("document", "usual")
    )
    one_subject = [f"\n{story.text}\n" * 4 for story in shuffled]
    assert choose(one_subject) == ("document", "usual")


def test_a_report_with_numbered_sections_is_not_asked_about_as_a_list_of_documents():
    lines = [f"{sentence}。" for sentence in "".join(PARAGRAPHS).split("。")[:30]]
    assert looks_like_lines(File("a.txt", "\n".join(lines).encode(), ReadSettings()))
    lines[::10] = "一、回顾", "二、目标", "三、措施"
    assert not looks_like_lines(File("a.txt", "\n".join(lines).encode(), ReadSettings()))
