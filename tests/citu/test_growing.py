import json
import shutil

import pytest

from benchmarks.corpora import exported
from citu import BuildSettings, Project


@pytest.fixture
def project(sample_project, tmp_path):
    return Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))


def test_a_reprint_has_its_originals_place_and_is_listed_under_it(project, tmp_path):
    original = exported(project)[0]
    reprint = {
        "id": "again",
        "title": "转载：" + original["title"],
        "text": original["text"],
        "date": "2026-12-01",
    }
    (tmp_path / "more.jsonl").write_text(json.dumps(reprint))
    project.add([tmp_path / "more.jsonl"])
    atlas = project.build()

    first, *_, last = exported(project)
    assert last["duplicate_of"] == first["id"]
    assert all(last[field] == first[field] for field in ("keyphrases", "region_path", "x", "y"))
    assert len(atlas.dots()) == sum(region.size for region in atlas.children()) == 208
    assert [entry.id for entry in atlas.read(first["id"]).duplicates] == ["again"]
    assert project.status().duplicates == 1


def test_a_new_topic_is_reported(sample_file, citu, tmp_path):
    lines = sample_file.read_text(encoding="utf-8").splitlines()
    for name, late in (("early", False), ("late", True)):
        (tmp_path / f"{name}.jsonl").write_text(
            "\n".join(x for x in lines if ('"football' in x) == late), encoding="utf-8"
        )
    citu("map", "early.jsonl", "--no-open")
    new = [line for line in citu("map", "late.jsonl", "--no-open").stdout.splitlines() if "(new)" in line]
    assert len(new) == 1
    assert any(word in new[0] for word in ("球", "海鸥队", "联赛", "主教练"))


def test_another_number_of_regions_draws_afresh_and_exports_carry_the_path(project):
    project.build(BuildSettings(regions=1))
    rows = exported(project)
    assert {row["region"] for row in rows} == {0}
    assert all(len(row["region_path"]) == len(row["label_path"]) >= 2 for row in rows)
    assert all(row["label_path"][0] == row["region_label"] for row in rows)
