"""Compare the methods' key phrases with those that people chose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.settings import Progress
from extraction.folding import fold
from extraction.settings import METHODS, ExtractionSettings, Method

TOP = 5
"""Authors give about this many keywords."""


@dataclass(frozen=True)
class Figures:
    precision: float
    """The share of the offered phrases that were wanted. Ong and Chen print this formula as recall."""
    recall: float
    """The share of the wanted phrases that were offered."""
    f1: float


def evaluate(documents: Sequence[Document], progress: Progress = lambda *_: None) -> dict[Method, Figures]:
    """Each method reads all the texts, and is judged on the documents that carry keywords."""
    judged = [number for number, document in enumerate(documents) if _keys(document.keywords)]
    if not judged:
        raise UserError("experiment.no_keywords")
    wanted = [documents[number].keywords for number in judged]
    offered = keyphrases_by_method([document.full_text for document in documents], progress=progress)
    return {
        method: compare([lists[number] for number in judged], wanted, TOP)
        for method, lists in offered.items()
    }


def keyphrases_by_method(
    texts: Sequence[str], progress: Progress = lambda *_: None
) -> dict[Method, list[list[str]]]:
    """Method → document → its key phrases, best first and as it spells them."""
    from extraction.corpus import Corpus  # numba is slow to load, and `compare` needs none
    from extraction.methods import extract

    corpus = Corpus(texts)
    offered = {}
    for done, method in enumerate(METHODS):
        progress(Message("experiment.running", method=method), done / len(METHODS))
        found = extract(corpus, ExtractionSettings(method))
        offered[method] = [[key.text for key in keys] for keys in found.keyphrases]
    return offered


def compare(
    offered: Sequence[Sequence[str]], wanted: Sequence[Sequence[str]], top: int | None = None
) -> Figures:
    """Exact matches over all documents, whatever the script, width, case and spaces.

    With `top`, so many phrases of each document are judged, and a missing one counts as wrong.
    """
    pairs = [(_keys(given[:top]), _keys(answers)) for given, answers in zip(offered, wanted, strict=True)]
    hits = sum(len(given & answers) for given, answers in pairs)
    offers = sum(top or len(given) for given, _ in pairs)
    wishes = sum(len(answers) for _, answers in pairs)
    return Figures(hits / max(offers, 1), hits / max(wishes, 1), 2 * hits / max(offers + wishes, 1))


def _keys(phrases: Iterable[str]) -> set[str]:
    return {"".join(fold(phrase).split()) for phrase in phrases} - {""}
