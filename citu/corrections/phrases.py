"""Ban, add and merge phrases: in the documents' key phrases, the list of phrases and the labels."""

from collections.abc import Collection, Iterable, Sequence

from citu.atlas import Atlas
from citu.atlas.draft import Draft
from citu.corrections.evidence import drop_phrases, fill_label, spread
from citu.corrections.kind import Kind, NoPlaceError, tidied
from citu.model.edits import ADD_PHRASE, BAN_PHRASE, Edit, banned
from citu.model.errors import UserError
from extraction.folding import fold


class _OfPhrases(Kind):
    is_about_phrases = True

    def prepared(self, atlas: Atlas) -> Edit:
        edit = tidied(self.edit)
        for phrase in edit.words:
            if fold(phrase) not in atlas.aliases and not len(atlas.holding([phrase]).on_map().rows):
                raise UserError("corrections.not_held", phrase=phrase)
        return edit

    def refuse_banned(self, keys: Collection[str]) -> None:
        if banned(self.earlier).intersection(keys):
            raise NoPlaceError("phrase_banned")

    def refuse_merged(self, draft: Draft) -> None:
        key = fold(self.edit.words[0])
        if fold(draft.aliases().get(key, key)) != key:
            raise NoPlaceError("phrase_merged")


class BanPhrase(_OfPhrases):
    """The phrase leaves all key phrases and labels, with those that were merged into it."""

    name = BAN_PHRASE

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        self.refuse_merged(draft)
        keys = {fold(self.edit.words[0])}
        _replace_keyphrases(draft, keys, None)
        draft.delete_phrases(keys)
        for region in draft.regions_with(keys):
            drop_phrases(draft, region, keys)


class AddPhrase(_OfPhrases):
    """The phrase becomes a key phrase of all that hold it, and is shown for the regions that it marks out."""

    name = ADD_PHRASE

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        key = fold(phrase := self.edit.words[0])
        self.refuse_merged(draft)
        self.refuse_banned([key])
        found = _on_map(draft, _group(draft, [key]))
        for document, keyphrases in draft.keyphrases(list(found)):
            if key not in map(fold, keyphrases):
                draft.put_keyphrases(document, [*keyphrases, phrase])
        draft.put_phrase(phrase, found, {key})
        for region, (inside, outside) in spread(draft, found).items():
            if inside <= outside:
                continue
            evidence, size = draft.get(region, "evidence"), draft.get(region, "size")
            fits = [row[1] / (size + row[1] + row[2]) for row in [*evidence, (phrase, inside, outside)]]
            if fits[-1] >= min(fits[:-1], default=0) and all(fold(row[0]) != key for row in evidence):
                draft.put(region, evidence=[*evidence, (phrase, inside, outside)])

    def is_replaced(self, draft: Draft, later: Sequence[Edit]) -> bool:
        return fold(self.edit.words[0]) in banned(later)


class MergePhrases(_OfPhrases):
    """All are counted together and shown as the first or, if that was merged into another, as that one."""

    name = "merge_phrases"

    def prepared(self, atlas: Atlas) -> Edit:
        if len(set(map(fold, tidied(self.edit).words))) < 2:
            raise UserError("corrections.same_phrase")
        return super().prepared(atlas)

    def apply(self, draft: Draft, regions: Sequence[int]) -> None:
        first, *others = self.edit.words
        keys = _group(draft, map(fold, self.edit.words))
        self.refuse_banned(keys)
        main = draft.aliases().get(fold(first), first)
        if fold(main) in map(fold, others):  # an earlier merge is turned round
            main = first
        found = _on_map(draft, keys)
        draft.put_aliases(keys, main)
        _replace_keyphrases(draft, keys, main)
        draft.put_phrase(main, found, keys)
        counts = spread(draft, found)
        for region in draft.regions_with(keys):
            label = draft.get(region, "label")
            rows = {text: (text, *rest) for text, *rest in draft.get(region, "evidence")}
            shown = _replaced(list(rows), keys, main)
            draft.put(region, evidence=[(rows | {main: (main, *counts[region])})[text] for text in shown])
            fill_label(draft, region, _replaced(label, keys, main), len(label))

    def is_replaced(self, draft: Draft, later: Sequence[Edit]) -> bool:
        first, *others = map(fold, self.edit.words)
        return (shown := fold(draft.aliases()[first])) != first and shown in others


def _group(draft: Draft, keys: Iterable[str]) -> set[str]:
    """Give these folded phrases, and all that earlier merges have joined to them."""
    aliases, keys = draft.aliases(), set(keys)
    shown = {aliases[key] for key in keys if key in aliases}
    return keys | {key for key, main in aliases.items() if main in shown}


def _on_map(draft: Draft, keys: Collection[str]) -> dict[int, int]:
    if found := draft.occurrences(keys):
        return found
    raise NoPlaceError("phrase_gone")


def _replace_keyphrases(draft: Draft, keys: set[str], main: str | None) -> None:
    for document, keyphrases in draft.keyed_by(keys):
        draft.put_keyphrases(document, _replaced(keyphrases, keys, main))


def _replaced(texts: Sequence[str], keys: set[str], main: str | None) -> list[str]:
    return [text for text in dict.fromkeys(main if fold(text) in keys else text for text in texts) if text]
