"""Train self-organising maps on documents, cut them into a hierarchy of topics, lay it out and label it."""

import os
import sys

if sys.platform == "win32":  # where msvc-runtime puts the C++ libraries that our dependencies need
    os.add_dll_directory(sys.prefix)

from somap.colours import COLOURS
from somap.history import History, PastRegion, Remainder
from somap.learnt import Drawn, Learnt
from somap.mapping import FRAME, MapSettings, Region, TopicMap, draw_map
from somap.vocabulary import Vocabulary

__all__ = [
    "COLOURS",
    "FRAME",
    "Drawn",
    "History",
    "Learnt",
    "MapSettings",
    "PastRegion",
    "Region",
    "Remainder",
    "TopicMap",
    "Vocabulary",
    "draw_map",
]
