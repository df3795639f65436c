"""Store a tiny project of today's format as SQL text: `python -m tests.stored.make`.

Once a format is released, its files stay as they are.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from citu import BuildSettings, CrawlSettings, Project, sample
from citu.store import database
from citu.store.migrations import FORMAT_VERSION


def shown(project):
    """What a user sees of it, and must see in every later release."""
    atlas, status = project.atlas(), project.status()
    return {
        "counts": [status.documents, status.addresses, status.articles, status.lists, status.waiting],
        "regions": [[region.id, region.size, region.colour] for region in atlas.children()],
        "places": {dot.id: [dot.region, round(dot.x, 2), round(dot.y, 2)] for dot in atlas.dots()},
        "corrections": [[edit.number, edit.kind, edit.problem] for edit in project.corrections],
        "seeds": [[seed.url, run.settings.max_pages] for run in project.runs() for seed in run.seeds],
    }


def table():
    rows = (
        {
            "id": f"row-{number}",
            "title": story.title,
            "text": story.text,
            "date": str(story.date),
            "版面": "要闻",
        }
        for number, story in enumerate(list(sample.articles())[::13])
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def make(folder):
    project = Project(folder)
    project.upload("文章.jsonl", table())  # an upload's origin names no path
    with sample.serve() as seed:
        project.crawl([seed], CrawlSettings(max_pages=36)).wait()
    atlas, edits = project.build(BuildSettings(regions=4)), project.corrections
    edits.rename_region(0, "我的区域")
    edits.move(atlas.entries(1)[-1].id, 0)
    edits.exclude(atlas.entries(2)[-1].id)
    edits.ban_phrase(atlas.region(1).label_phrases[0])
    edits.add_phrase("澜川市")
    edits.merge_phrases(*(atlas.region(id).label_phrases[0] for id in (2, 3)))
    edits.merge_regions(3, next(id for id in atlas.region(3).neighbours if id))
    return project


def dump(project):
    with closing(sqlite3.connect(project.folder / database.FILE_NAME)) as stored:
        names = "application_id", "user_version", "journal_mode"
        settings = [f"PRAGMA {name} = {stored.execute(f'PRAGMA {name}').fetchone()[0]};" for name in names]
        return "\n".join([*settings, *stored.iterdump(), ""])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["CITU_HOME"] = scratch
        made, file = (
            make(Path(scratch, "project")),
            Path(__file__).with_name(f"format-{FORMAT_VERSION}"),
        )
        file.with_suffix(".sql").write_text(dump(made), encoding="utf-8")
        file.with_suffix(".json").write_text(
            json.dumps(shown(made), ensure_ascii=False) + "\n", encoding="utf-8"
        )
