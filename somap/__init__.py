"""Sort documents into a hierarchy of topics, lay it out with self-organising maps, and label it."""

import os
import sys

if sys.platform == "win32":  # where msvc-runtime puts the C++ libraries that our dependencies need
    os.add_dll_directory(sys.prefix)

from somap.colours import COLOURS
from somap.history import History, PastRegion
from somap.labels import Vocabulary
from somap.mapping import FRAME, MapSettings, Region, TopicMap, draw_map

__all__ = [
    "COLOURS",
    "FRAME",
    "History",
    "MapSettings",
    "PastRegion",
    "Region",
    "TopicMap",
    "Vocabulary",
    "draw_map",
]
