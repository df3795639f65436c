"""Keep what a build has learnt in one file of arrays, for the next build to go on from.

The file is a zip, whose checksums tell damage. It holds no pickles, as a project may come from anyone.
"""

import json
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citu.atlas.writing import write_array
from citu.store import builds
from citu.store.replacing import patiently
from extraction.arrays import Floats, Ints
from extraction.duplicates import BINS
from extraction.letters import SYMBOLS
from extraction.subjects import Subjects
from somap import Drawn, Learnt

_SPARSE = "data", "indices", "indptr", "shape"
_ROUGH = "map.positions.own", "map.positions.smoothed", "map.basis.axes"
"""Half the digits of these are enough."""


@dataclass(frozen=True)
class Cache:
    build: str
    """The folder of the build that it belongs to."""
    method: str
    """All that must stay the same for it to be of use."""
    keep: list[str]
    """The folded phrases that were kept wherever they stand."""
    learnt_from: int
    """The texts that the last whole build read."""
    changes: int
    """The texts that have come, changed or gone since."""
    numbers: Ints
    """Text → its document or passage."""
    digests: NDArray[np.bytes_]
    originals: Ints
    """Row → its text."""
    row: Ints
    """Text → its original's row."""
    subjects: Subjects
    names: list[str]
    """The basis's features."""
    weights: Floats
    map: Learnt

    def is_sound(self) -> bool:
        """Tell whether the arrays that compiled loops index without looking have their sizes."""
        letters, rows = self.subjects.letters, len(self.originals)
        shapes = letters.kinds.shape, self.subjects.sketches.shape, self.map.positions.smoothed.shape
        return (
            shapes == ((SYMBOLS,), (rows, BINS), self.map.positions.own.shape)
            and letters.symbols.dtype == self.subjects.sketches.dtype == np.uint16
            and (len(letters), letters.starts[0], letters.starts[-1]) == (rows, 0, len(letters.symbols))
            and bool((np.diff(letters.starts) > 0).all())
        )


@contextmanager
def replacing(folder: Path, cache: Cache | None) -> Iterator[None]:
    """Write a project's new cache while the block runs, and put it in place if that succeeds.

    None deletes the old one. If there is no room for the new one, the next build does without.
    """
    file = folder / builds.FOLDER / builds.LEARNT
    draft = file.with_name(f"{file.name}.draft")
    try:
        with ThreadPoolExecutor(1) as thread:
            written = cache and thread.submit(_write, draft, cache)
            yield
        with suppress(OSError):
            file.unlink(missing_ok=True)
            if written:
                written.result()
                patiently(lambda: draft.replace(file))
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _write(file: Path, cache: Cache) -> None:
    file.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in _arrays(cache, ""):
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                write_array(member, array, half=name in _ROUGH)


def load(folder: Path) -> Cache | None:
    """Give a project's cache, unless it is lost or damaged."""
    with suppress(OSError, EOFError, LookupError, RuntimeError, TypeError, ValueError, zipfile.BadZipFile):
        with (
            (folder / builds.FOLDER / builds.LEARNT).open("rb") as stream,
            np.lib.npyio.NpzFile(stream) as arrays,
        ):
            cache: Cache = _restored(Cache, "", arrays)
        return cache if cache.is_sound() else None
    return None


def _arrays(value: Any, name: str) -> Iterator[tuple[str, np.ndarray]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _arrays(getattr(value, field.name), f"{name}.{field.name}".lstrip("."))
    elif sparse.issparse(value):
        yield from ((f"{name}.{part}", np.asarray(getattr(value, part))) for part in _SPARSE)
    elif isinstance(value, np.ndarray):
        yield name, value
    else:
        yield (
            name,
            np.frombuffer(json.dumps(value, ensure_ascii=False).encode(errors="surrogatepass"), np.uint8),
        )


def _restored(kind: Any, name: str, arrays: Mapping[str, np.ndarray]) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        parts = get_type_hints(kind).items()
        return kind(*(_restored(part, f"{name}.{field}".lstrip("."), arrays) for field, part in parts))
    if kind is sparse.csr_array:
        *parts_of_matrix, shape = (arrays[f"{name}.{part}"] for part in _SPARSE)
        matrix = sparse.csr_array(tuple(parts_of_matrix), tuple(shape))
        matrix.check_format()
        return matrix
    if kind not in (str, int, float, bool) and get_origin(kind) is not list:
        return arrays[name]
    value = json.loads(arrays[name].tobytes())
    return [Drawn(*region) for region in value] if kind == list[Drawn] else value
