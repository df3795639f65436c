"""Deal texts out into shards, and join what each found under its own numbering without holding it twice."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from extraction.arrays import Floats, Ints
from extraction.blocks import Remade
from extraction.folding import fold
from extraction.keyphrases import Phrase
from extraction.vectors import Vectors


def deal_out(texts: Sequence[str], shard_characters: int) -> list[Ints]:
    """Give each shard its texts, in their order. Equal texts meet in one shard, whatever their titles."""
    lengths, checksums = np.array([(len(text), _checksum(text)) for text in texts], np.int64).reshape(-1, 2).T
    shard = checksums % max(-(-lengths.sum() // shard_characters), 1)
    return [np.flatnonzero(shard == number) for number in np.unique(shard)]


def _checksum(text: str) -> int:
    return zlib.crc32((text.partition("\n")[2] or text).encode("utf-16-le", "surrogatepass"))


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
        return moved(vectors.whole(), numbers, len(self))

    def name(self, blocks: Iterable[sparse.csr_array]) -> Vectors:
        """Give vectors of blocks that were aligned."""
        width = len(self)
        wide = Remade(lambda: (widened(block, width) for block in blocks))
        return Vectors(wide, list(self._columns), np.concatenate(self._weights))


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


def only_rows(blocks: Iterable[sparse.csr_array], kept: Sequence[Ints]) -> Iterator[sparse.csr_array]:
    """Give each block with its own of the kept rows."""
    return (
        block if len(rows) == block.shape[0] else block[rows]
        for block, rows in zip(blocks, kept, strict=True)
    )


def stack(blocks: list[sparse.csr_array], width: int) -> sparse.csr_array:
    """Give the blocks one below the other. It empties the list as it copies."""
    bounds = np.r_[0, np.cumsum(np.concatenate([np.diff(block.indptr) for block in blocks]))]
    index_type = np.int32 if bounds[-1] < 2**31 else np.int64
    values, columns, end = np.empty(bounds[-1], np.float32), np.empty(bounds[-1], index_type), 0
    while blocks:
        block = blocks.pop(0)
        values[end : end + block.nnz], columns[end : end + block.nnz] = block.data, block.indices
        end += block.nnz
    return sparse.csr_array((values, columns, bounds.astype(index_type)), (len(bounds) - 1, width))
