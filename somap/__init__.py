"""Train a self-organising map of documents, cut it into regions and label them."""

from somap.labels import Vocabulary
from somap.mapping import MapSettings, Region, TopicMap, draw_map
from somap.outlines import COLOURS

__all__ = ["COLOURS", "MapSettings", "Region", "TopicMap", "Vocabulary", "draw_map"]
