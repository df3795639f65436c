import json
import os
import sqlite3
from collections import Counter

import pytest

from citu import BuildSettings, Project, UserError
from citu.atlas.text.marking import mark


def exported(project, path):
    project.export(path)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def test_the_samples_topics_become_its_regions(sample_file, tmp_path):
    project = Project(tmp_path / "p")
    project.add([sample_file])
    atlas = project.build(BuildSettings(regions=8))
    topics = [
        Counter(entry.id.split("-")[0] for entry in atlas.entries(region.id)) for region in atlas.regions
    ]
    assert len({counts.most_common(1)[0][0] for counts in topics}) == 8
    assert sum(max(counts.values()) for counts in topics) > 0.9 * 208


def test_the_same_input_gives_the_same_map(sample_project, sample_file, citu, tmp_path):
    assert citu("map", sample_file, "--no-open", env=os.environ | {"PYTHONHASHSEED": "1"}).returncode == 0
    again = exported(Project(tmp_path / "citu-project"), tmp_path / "again.jsonl")
    assert again == exported(sample_project, tmp_path / "first.jsonl")


def test_before_the_first_build_an_export_has_no_phrases_and_no_places(sample_file, tmp_path):
    project = Project(tmp_path / "p")
    project.add([sample_file])
    rows = exported(project, tmp_path / "out.jsonl")
    assert len(rows) == 208
    assert all(row["text"] and not row["keyphrases"] and row["region"] is row["x"] is None for row in rows)


def test_a_reading_is_the_whole_text_with_its_key_phrases_marked(sample_project):
    atlas = sample_project.atlas()
    reading = atlas.read(atlas.dots()[0].id)
    assert "".join(passage.text for passage in reading.text) == reading.document.text
    assert reading.keyphrases[0] in {passage.phrase for passage in reading.title + reading.text}


def test_marks_match_either_script_and_only_whole_latin_words():
    marked = [
        passage.text
        for passage in mark("SAID ai 神經網絡 (c++)", ["AI", "神经网络", "C++"])
        if passage.phrase
    ]
    assert marked == ["ai", "神經網絡", "c++"]


def test_a_project_from_a_newer_citu_is_refused(sample_file, tmp_path):
    Project(tmp_path).add([sample_file])
    database = sqlite3.connect(tmp_path / "citu.sqlite")
    database.execute("PRAGMA user_version = 99")
    database.close()
    with pytest.raises(UserError, match="newer citu"):
        Project(tmp_path).status()
