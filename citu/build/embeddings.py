"""Sentence embeddings from a model of the user's choice, each document encoded only once."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.model.errors import UserError
from citu.store.documents import digest
from citu.store.faults import code_of, is_damage

BATCH = 256
"""Documents between two writes to the cache: an interrupted build loses no more."""
READ = 2000
"""Characters. Models read only the first few hundred tokens, and the rest would be tokenised for nothing."""


def embed(
    texts: Sequence[str], model: str, cache: Path, progress: Callable[[float], None]
) -> NDArray[np.float32]:
    """Documents × dimensions. `model` is a name on the Hugging Face hub, or a folder."""
    try:
        return _embed(texts, model, cache, progress)
    except sqlite3.DatabaseError as error:
        if not is_damage(error) and code_of(error) != sqlite3.SQLITE_ERROR:  # which other tables give
            raise
    cache.unlink()
    return _embed(texts, model, cache, progress)


def _embed(
    texts: Sequence[str], model: str, cache: Path, progress: Callable[[float], None]
) -> NDArray[np.float32]:
    name = identity(model)
    keys = [digest(name, text[:READ]) for text in texts]
    cache.parent.mkdir(exist_ok=True)
    Path(f"{cache}-journal").unlink(missing_ok=True)  # one that is put there can name a file to delete
    with closing(sqlite3.connect(cache)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS embeddings (key TEXT PRIMARY KEY, vector BLOB)")
        known = {key for (key,) in database.execute("SELECT key FROM embeddings")}
        missing = [(key, text[:READ]) for key, text in zip(keys, texts, strict=True) if key not in known]
        encoder: Any = _load(model) if missing else None
        for start in range(0, len(missing), BATCH):
            progress(start / len(missing))
            names, batch = zip(*missing[start : start + BATCH], strict=True)
            vectors = encoder.encode(list(batch), show_progress_bar=False).astype("<f2")
            with database:
                rows = zip(names, (vector.tobytes() for vector in vectors), strict=True)
                database.executemany("REPLACE INTO embeddings (key, vector) VALUES (?, ?)", rows)
        query = "SELECT vector FROM embeddings WHERE key = ?"
        return np.array(
            [np.frombuffer(database.execute(query, (key,)).fetchone()[0], "<f2") for key in keys], np.float32
        )


def identity(model: str) -> str:
    """A folder is known by its files, so that a retrained model is not taken for the old one."""
    folder = Path(model)
    if not folder.is_dir():
        return model
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return digest(*((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files))


def _load(model: str) -> Any:
    os.environ.setdefault(
        "HF_HUB_DISABLE_TELEMETRY", "1"
    )  # its statistics call the hub even for a local model
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        raise UserError("build.no_embeddings") from None
    with suppress(OSError, ValueError):  # it would ask the hub also for a model that it has
        return SentenceTransformer(model, local_files_only=True)
    try:
        return SentenceTransformer(model)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UserError("build.no_model", model=model, cause=cause) from None
