"""Judge before a build whether it fits in memory. docs/measurements.md has the measurements behind the figures."""

import os

import psutil

from citu.model.errors import UserError

GIB = 2**30
PROCESS = 0.35 * GIB
"""The libraries and the dictionaries."""
EXTRACTING = 100
"""Bytes per character of the shard in hand."""
HOLDING, MAPPING = 5, 4000
"""Bytes per character, and per document, of the whole corpus while its map is drawn. Until then it takes half."""


def affordable_processes(characters: int, shard_characters: int, documents: int, *, remote: bool) -> int:
    """Tell how many shards can be worked on at once. Refuses a build for which not even one can."""
    available = psutil.virtual_memory().available
    shards, held = max(-(-characters // shard_characters), 1), HOLDING * characters + MAPPING * documents
    each = 0 if remote else EXTRACTING * characters / shards
    if (needed := PROCESS + max(held, held / 2 + each)) > available:
        raise UserError("build.no_memory", documents=documents, needed=needed / GIB, free=available / GIB)
    spare = available - PROCESS - held / 2
    return max(min(os.cpu_count() or 1, shards, int(spare // (PROCESS + each))), 1)
