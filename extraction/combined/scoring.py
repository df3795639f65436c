"""Turn the trees' chances into scores, and give none to what is unfit for a list or would only pad it."""

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.combined.batches import Batch
from extraction.combined.candidates import LONGEST
from extraction.combined.evidence import Evidence
from extraction.combined.whole_phrases import Whole
from extraction.text.clauses import least_documents
from extraction.text.genres import MESSAGE
from extraction.text.refrains import UNIVERSAL
from extraction.words.parts_of_speech import Role, Tag

REFRAIN_GAIN = 9
"""The ranker learnt that what is common is no keyword. In what many people say, it is."""
BYLINE_SHARE = 0.85
"""A phrase that keeps this much to the first and last words of many texts is a byline."""
LEAST_NAMING, LEAST_WORD_NAMING = 0.8, 0.5
"""With a lesser chance of being a noun phrase, words are a ragged piece, and one word is a verb or a scrap."""
SURE = 0.5
"""The likelier a keyword, the less of that it needs, and from this chance on, none."""
LEAST_CHANCE, LEAST_SHARE = 0.02, 0.04
"""A phrase with a lesser chance, or a lesser share of the best one's, would only pad the list."""
DOUBTFUL, RAGGED = 0.12, 0.25
"""The least chance for an everyday word, a verb's phrase or a guessed word; and for a saying or a likely piece."""
EVERYDAY = 5.0
"""The Zipf value from which a word is an everyday one: 问题, 关系, 时间."""
BOUND = 0.6
"""A word that has one neighbour this often is a piece without it, as 植物 is among papers on 浮游植物."""
SET_PHRASE, SET_SHARE = 0.6, 0.05
"""The least score of a set phrase, which must rank above its pieces, and the share of the texts that hold one."""
MOST_SET = 5
"""A text with more set phrases is one that many sent, and its clauses are no phrases for that."""
THIN, DEED = 2, 0.03
"""A message with fewer phrases than that also gives its telling verbs, such as 拉肚子, with about this score."""
LEAST_SCORE = {
    Whole.NOT: 0.0,
    Whole.REMARK: 0.05,
    Whole.TITLE: 0.06,
    Whole.VERDICT: 0.7,
    Whole.TOPIC: 0.9,
    Whole.KEPT: 1.0,
}
"""No corpus teaches the ranker these, and each must rank above its own pieces."""


def score_entries(batch: Batch, evidence: Evidence, chances: Floats, naming: Floats, whole: Ints) -> Floats:
    """Give each entry its score, or 0. `whole` is the Whole that each is."""
    gain = REFRAIN_GAIN * batch.survey.refrain[batch.entries]
    scores = chances * (1 + gain) / (1 + gain * chances)  # multiplies the odds
    needed = np.where(evidence["tokens"] > 1, LEAST_NAMING, LEAST_WORD_NAMING) * (1 - scores / SURE)
    scores[(naming < needed) | (scores < _least_chance(evidence))] = 0
    scores *= naming**0.3  # of two equals, the one that is surely whole
    scores[_is_byline(batch, evidence) & (gain == 0)] = 0
    scores[scores < LEAST_SHARE * batch.greatest(scores)] = 0
    least = np.array(list(LEAST_SCORE.values()), np.float32)[whole]
    # A message's title of one phrase says what it is about, as a #话题# does.
    is_title = is_whole_title(evidence) & batch.survey.corpus.is_message[batch.document] & (scores > 0)
    least[is_title] = least[is_title].clip(LEAST_SCORE[Whole.TOPIC])
    is_set = _is_set_phrase(batch, evidence, gain > 0) & (least < SET_PHRASE)
    scores[is_set], least[is_set] = evidence["characters"][is_set] / LONGEST, SET_PHRASE  # longest first
    deeds = _are_deeds(batch, evidence, scores + least > 0)
    scores[deeds] = DEED * (1 - evidence["head_general"][deeds] / 10)
    scores[_is_template(batch, evidence, scores + least > 0)] = 0
    return np.asarray(least + scores * np.where(whole == Whole.KEPT, 1, 1 - least), np.float32)


def is_whole_title(evidence: Evidence) -> Flags:
    return np.asarray((evidence["in_title"] > 0) & (evidence["characters"] == evidence["title_size"]))


def _least_chance(evidence: Evidence) -> Floats:
    """Give the chance that each entry needs. What a text says only once needs more if its shape is doubtful."""
    tag, is_word, is_rare = evidence["head_tag"], evidence["tokens"] == 1, evidence["documents"] < 3
    is_bland = is_word & (evidence["head_general"] >= EVERYDAY) & (tag < Tag.PLACE_NAME)
    is_deed = ~is_word & (tag <= Tag.VERB) & is_rare
    is_guess = (
        (evidence["tail_known"] == 0) & (evidence["tail_role"] < Role.PLACE) & (evidence["frequency"] < 3)
    )
    is_manner = is_word & ((evidence["head_role"] == Role.SAYING) | (tag <= Tag.ADJECTIVE))
    is_piece = np.maximum(evidence["own_bond_before"], evidence["own_bond_after"]) >= BOUND
    is_piece |= (evidence["parts_scraps"] > 0) | ((evidence["head_characters"] == 1) & is_rare)
    dangles = (evidence["tail_characters"] == 1) & (evidence["tail_tag"] <= Tag.VERB)
    once = evidence["count"] == 1
    shapes = [dangles | (once & (is_piece | is_manner)), once & (is_bland | is_deed | is_guess)]
    return np.select(shapes, [RAGGED, DOUBTFUL], LEAST_CHANCE)


def _is_set_phrase(batch: Batch, evidence: Evidence, in_refrain: Flags) -> Flags:
    """Tell for each entry whether many short texts or forms have it, always whole: 无处方销售处方药."""
    corpus, words, documents = batch.survey.corpus, batch.survey.words, evidence["documents"]
    lengths = words.tokens.length[batch.tokens] * (words.tag[batch.tokens] > Tag.BREAK)
    own = np.add.reduceat(lengths, words.bounds[batch.documents] - batch.tokens.start)
    is_many = documents >= max(least_documents(corpus), SET_SHARE * len(corpus))
    is_whole = (evidence["free_overall"] >= 0.9) & (evidence["weakest_tag"] > Tag.LIGHT)
    is_whole &= (evidence["tail_tag"] > Tag.NUMERAL) & (evidence["head_tag"] != Tag.NUMERAL)
    is_whole &= (evidence["tail_tag"] != Tag.VERB) | (evidence["tail_characters"] > 1)
    is_filled_in = (batch.each(own <= MESSAGE) | in_refrain) & (documents <= UNIVERSAL * len(corpus))
    is_set = is_many & is_whole & is_filled_in & (evidence["tokens"] + evidence["new_word"] > 1)
    return np.asarray(is_set & (batch.total(is_set) <= MOST_SET))


def _are_deeds(batch: Batch, evidence: Evidence, fit: Flags) -> Flags:
    """Tell for each entry whether it is a telling word of the dictionary, in a message that has little else."""
    is_thin = batch.survey.corpus.is_message[batch.document] & (batch.total(fit) < THIN)
    is_word = (evidence["tokens"] == 1) & (evidence["head_known"] > 0) & (evidence["head_role"] >= Role.NONE)
    is_word &= evidence["head_tag"] != Tag.IDIOM
    is_telling = (evidence["head_tag"] >= Tag.VERB) & (evidence["head_general"] < EVERYDAY - 0.3)
    return np.asarray(is_thin & ~fit & is_word & is_telling)


def _is_template(batch: Batch, evidence: Evidence, fit: Flags) -> Flags:
    """Tell for each entry whether nearly all texts have it, and this one only once and beside phrases of its own."""
    corpus = batch.survey.corpus
    everywhere = evidence["documents"] > max(UNIVERSAL * len(corpus), 2 * least_documents(corpus))
    return np.asarray(everywhere & (evidence["count"] == 1) & (batch.total(fit & ~everywhere) > 0))


def _is_byline(batch: Batch, evidence: Evidence) -> Flags:
    return (
        (evidence["opening_overall"] + evidence["closing_overall"] >= BYLINE_SHARE)
        & (evidence["documents"] >= least_documents(batch.survey.corpus))
        & batch.survey.has_margins[batch.document]
    )
