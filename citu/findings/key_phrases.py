"""Find the key phrases that lead in a selection."""

from collections import Counter

from citu.atlas import Atlas
from citu.atlas.selected import Selected

SAMPLE = 2000


def leading_phrases(atlas: Atlas, selected: Selected, most: int) -> list[str]:
    numbers = selected.numbers(selected.counted)
    records = atlas.records(numbers[:: len(numbers) // SAMPLE + 1])
    return [
        phrase for phrase, _ in Counter(p for record in records for p in record.keyphrases).most_common(most)
    ]
