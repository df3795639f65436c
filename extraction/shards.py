"""Deal texts out into shards, and join what each found under its own numbering without holding it twice."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from extraction.arrays import Floats, Ints
from extraction.folding import fold
from extraction.keyphrases import Phrase
from extraction.vectors import Vectors


def deal_out(texts: Sequence[str], shard_characters: int) -> list[Ints]:
    """Give each shard its texts, in their order. Equal texts meet in one shard, whatever their titles."""
    shards = -(-sum(map(len, texts)) // shard_characters)
    if shards <= 1:
        return [np.arange(len(texts))]
    bodies = (text.partition("\n")[2] or text for text in texts)
    shard = np.array([zlib.crc32(body.encode(errors="replace")) % shards for body in bodies])
    return [np.flatnonzero(shard == number) for number in np.unique(shard)]


class Columns(dict[str, int]):
    """Name → its column, numbered as names are met."""

    def numbers(self, names: Sequence[str]) -> Ints:
        return np.array([self.setdefault(name, len(self)) for name in names], np.int32)


class FeatureColumns:
    """The features of several sets of vectors under one numbering. Each keeps the weight that it first had."""

    def __init__(self, names: Sequence[str] = (), weights: Floats | None = None) -> None:
        self._columns = Columns(zip(names, range(len(names)), strict=True))
        self._weights = [np.zeros(0, np.float32) if weights is None else weights]

    def __len__(self) -> int:
        return len(self._columns)

    def align(self, vectors: Vectors) -> sparse.csr_array:
        before, numbers = len(self), self._columns.numbers(vectors.names)
        self._weights.append(vectors.weights[numbers >= before])
        return moved(vectors.matrix, numbers, len(self))

    def name(self, matrix: sparse.csr_array) -> Vectors:
        return Vectors(widened(matrix, len(self)), list(self._columns), np.concatenate(self._weights))


def moved(matrix: sparse.csr_array, columns: Ints, width: int) -> sparse.csr_array:
    """Give the matrix with each column moved to another."""
    parts = matrix.data, columns[matrix.indices], matrix.indptr.astype(np.int32)
    return sparse.csr_array(parts, (matrix.shape[0], width))


def widened(matrix: sparse.csr_array, width: int) -> sparse.csr_array:
    return sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], width))


class PhraseTally:
    """Each phrase as it is spelled and measured in the shard where it is commonest, with all its scores."""

    def __init__(self) -> None:
        self._columns = Columns()
        self._phrases: list[Phrase] = []
        self._about: list[int] = []
        """Phrase → the documents of which it is a key phrase."""

    def __len__(self) -> int:
        return len(self._phrases)

    def add(self, phrases: Sequence[Phrase], salience: sparse.csr_array) -> sparse.csr_array:
        """Gives the shard's salience in the common numbering."""
        columns = self._columns.numbers([fold(phrase.text) for phrase in phrases])
        about = np.bincount(salience.indices, minlength=len(phrases)).tolist()
        for column, phrase, documents in zip(columns.tolist(), phrases, about, strict=True):
            if column == len(self._phrases):
                self._phrases.append(phrase)
                self._about.append(documents)
            else:
                known = self._phrases[column]
                commoner = phrase if phrase.frequency > known.frequency else known
                self._phrases[column] = commoner._replace(score=known.score + phrase.score)
                self._about[column] += documents
        return moved(salience, columns, len(self))

    def shared(self) -> tuple[Ints, list[Phrase]]:
        """The key phrases of two documents or more, if there are such, and their columns."""
        about = np.array(self._about, np.int64)
        columns = np.flatnonzero(about >= min(2, about.max(initial=1)))
        return columns, [self._phrases[column] for column in columns.tolist()]


def stack(blocks: list[sparse.csr_array], rows: Ints, width: int) -> sparse.csr_array:
    """Those rows, in rising order, of the blocks one below the other. It empties the list as it copies."""
    lengths = np.concatenate([np.diff(block.indptr) for block in blocks])[rows]
    index_type = np.int32 if lengths.sum() < 2**31 else np.int64
    bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(index_type)
    values, columns = np.empty(bounds[-1], np.float32), np.empty(bounds[-1], index_type)
    first_row = 0
    while blocks:
        block = blocks.pop(0)
        begin, end = np.searchsorted(rows, [first_row, first_row + block.shape[0]])
        chosen = block[rows[begin:end] - first_row]
        values[bounds[begin] : bounds[end]], columns[bounds[begin] : bounds[end]] = (
            chosen.data,
            chosen.indices,
        )
        first_row += block.shape[0]
    return sparse.csr_array((values, columns, bounds), (len(rows), width))
