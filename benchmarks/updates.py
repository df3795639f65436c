"""A map that grows: by a tenth more documents (mean of three seeds), in twenty steps, and by a class new to it."""

import random
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from benchmarks.corpora import Labelled, Row, exported
from benchmarks.map_quality import CORPORA, SEEDS, measure
from benchmarks.tables import print_table
from citu import BuildSettings


@dataclass(frozen=True)
class Growth:
    same_region: float
    """The share of the old documents that kept their top-level region."""
    same_spot: float
    region_ami: float
    new_regions: int
    """At the top level."""
    in_new_region: float
    """The share of the added documents that are in a region reported as new, at any level."""


def grow(corpus: Labelled, is_late: Callable[[Row], bool], seed: int = 0) -> Growth:
    early, late = ([row for row in corpus.answers if is_late(row) == when] for when in (False, True))
    with corpus.project(early) as project:
        project.build(BuildSettings(regions=len({row["category"] for row in early}), seed=seed))
        before = exported(project)
        project.add([corpus.write_input(project.folder / "late.jsonl", late)])
        atlas = project.build()
        new = {region.id for region in atlas.regions if region.new}
        new_regions = sum(region.new for region in atlas.children())
        after = exported(project)

    def same(*fields: str) -> float:
        return float(
            np.mean([all(a[f] == b[f] for f in fields) for a, b in zip(before, after, strict=False)])
        )

    in_new = float(np.mean([bool(new & set(row["region_path"])) for row in after[len(before) :]]))
    return Growth(same("region"), same("x", "y"), corpus.score(after)["region_ami"], new_regions, in_new)


def by_a_tenth(corpus: Labelled, seed: int) -> Growth:
    late = {row["id"] for row in random.Random(seed).sample(corpus.answers, len(corpus.answers) // 11)}
    return grow(corpus, lambda row: row["id"] in late, seed)


def in_twenty_steps(corpus: Labelled, seed: int = 0) -> dict[str, float]:
    """Score a map whose last 16% of documents were folded in, which is nearly all that citu allows."""
    rows = random.Random(seed).sample(corpus.answers, len(corpus.answers))
    late, steps = rows[: len(rows) * 16 // 100], list[str]()
    with corpus.project(rows[len(late) :]) as project:
        project.build(BuildSettings(regions=corpus.classes, seed=seed))
        for step in range(20):
            project.add([corpus.write_input(project.folder / f"{step}.jsonl", late[step::20])])
            project.build(progress=lambda message, _: steps.append(message.code))
        return corpus.score(exported(project)) | {"folded_in": steps.count("learning.folding_in")}


def by_a_class(corpus: Labelled, category: str) -> Growth:
    return grow(corpus, lambda row: bool(row["category"] == category))


def run(data: Path) -> None:
    rows = []
    for name in CORPORA:
        corpus = Labelled(data, name)
        region, spot, ami, new, _ = np.mean([astuple(by_a_tenth(corpus, seed)) for seed in SEEDS], axis=0)
        rows.append([name, region, spot, new, ami, measure(corpus)[0]])
    print_table(["A tenth more", "Same region", "Same spot", "New regions", "`region_ami`", "Fresh"], rows)
    rows = []
    for name in ("abstracts", "news", "car_forum"):
        corpus = Labelled(data, name)
        stepwise, whole = in_twenty_steps(corpus), corpus.score(corpus.mapped(BuildSettings(corpus.classes)))
        figures = (
            scores.get(figure, "")
            for figure in ("keyphrase_f1", "region_ami")
            for scores in (stepwise, whole)
        )
        rows.append([name, stepwise["folded_in"], *figures])
    print_table(["Twenty steps", "Folded in", "`keyphrase_f1`", "Whole", "`region_ami`", "Whole"], rows)
    corpus = Labelled(data, "news_small")
    grown_by = {
        name: by_a_class(corpus, name) for name in sorted({row["category"] for row in corpus.answers})
    }
    print_table(
        ["news_small, class added last", "New regions", "Its documents in them", "Same region"],
        (
            [name, grown.new_regions, grown.in_new_region, grown.same_region]
            for name, grown in grown_by.items()
        ),
    )
