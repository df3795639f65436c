"""Builds that read only what has changed. The sample's 208 articles stand for a large collection."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
import shapely

from benchmarks.corpora import exported
from citu import Project, Selection, sample
from citu.build import learning
from citu.store import documents
from extraction import updating
from extraction.folding import fold

TERM = "潮涌储能"


@pytest.fixture(scope="module", autouse=True)
def small_samples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learning, "SAMPLES", 0)
        patch.setattr(updating, "SAMPLE_TEXTS", 60)
        yield


def rows_of(stories):
    return [{"id": s.path, "title": s.title, "text": s.text, "date": s.date} for s in stories]


LATE = rows_of(s for s in sample.articles()[5::13] if s.topic != "football")
FOOTBALL = rows_of(s for s in sample.articles() if s.topic == "football")
EARLY = [row for row in rows_of(sample.articles()) if row not in LATE + FOOTBALL]


def add(project, rows, name="more"):
    project.folder.mkdir(exist_ok=True)
    (file := project.folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    project.add([file])


def build(project, **changes):
    """Build, and give how citu said that it went about it."""
    steps = []
    project.build(progress=lambda step, _: steps.append(step.code), **changes)
    return [step.removeprefix("learning.") for step in dict.fromkeys(steps) if step.startswith("learning.")]


def by_id(project):
    return {row["id"]: row for row in exported(project)}


def place(row):
    return row["region_path"], row["x"], row["y"]


@pytest.fixture(scope="module")
def early(small_samples, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("early"))
    add(project, EARLY, "early")
    assert build(project, regions=7) == []
    return project


@pytest.fixture
def project(early, tmp_path):
    return Project(shutil.copytree(early.folder, tmp_path / "copy"))


def assert_counts_are_true(project):
    """Hold each region's size, shape and evidence against the documents themselves."""
    atlas, rows = project.atlas(), [row for row in exported(project) if not row["duplicate_of"]]
    texts = [fold(f"{row['title']}\n{row['text']}") for row in rows]
    assert len({(row["x"], row["y"]) for row in rows}) == len(rows)
    for region in atlas.children():
        inside = np.array([row["region"] == region.id for row in rows])
        assert region.size == inside.sum() == len(atlas.members(region.id))
        points = np.array([(row["x"], row["y"]) for row in rows])[inside]
        assert shapely.contains_xy(shapely.Polygon(region.outline[0]), *points.T).all()
        for item in region.evidence:
            holds = np.array([fold(item.phrase) in text for text in texts])
            assert (item.inside, item.outside) == ((holds & inside).sum(), (holds & ~inside).sum())


def test_new_documents_join_their_topics_and_no_other_moves(project, monkeypatch):
    before, read, read_text = by_id(project), set(), documents.read_text
    add(project, LATE)
    monkeypatch.setattr(documents, "read_text", lambda db, n: read.add(n) or read_text(db, n))
    assert build(project) == ["folding_in"]
    assert len(read) <= len(LATE) + 60

    after = by_id(project)
    assert all(
        (place(after[id]), after[id]["keyphrases"]) == (place(r), r["keyphrases"]) for id, r in before.items()
    )
    topics = {region: Counter() for region in {row["region"] for row in before.values()}}
    for id, row in before.items():
        topics[row["region"]][id.split("/")[1]] += 1
    right = [
        topics[after[row["id"]]["region"]].most_common(1)[0][0] == row["id"].split("/")[1] for row in LATE
    ]
    assert sum(right) >= len(LATE) - 2
    assert all(len(after[row["id"]]["keyphrases"]) >= 3 for row in LATE)
    assert project.news().added == len(LATE)
    assert_counts_are_true(project)


def test_a_new_term_is_found_and_new_phrases_are_counted_in_the_old_texts_too(project):
    known = {phrase for row in exported(project) for phrase in row["keyphrases"]}
    told = f"首座{TERM}昨天并网。工程师说，{TERM}能在夜间供电，明年还要再建三座{TERM}。"
    add(project, [row | {"text": told + row["text"]} if at < 3 else row for at, row in enumerate(LATE)])
    assert build(project) == ["folding_in"]

    rows = by_id(project)
    assert all(TERM in rows[row["id"]]["keyphrases"] for row in LATE[:3])
    new = {fold(p) for row in LATE for p in rows[row["id"]]["keyphrases"] if not p.isascii()} - set(
        map(fold, known)
    )
    texts = [fold(f"{row['title']}\n{row['text']}") for row in rows.values()]
    listed = project.atlas().phrases(sorted(new))
    assert listed.keys() == new and (listed[TERM].frequency, listed[TERM].documents) == (9, 3)
    assert all(phrase.documents == sum(key in text for text in texts) for key, phrase in listed.items())
    assert any(key in text for key in new for text in texts[: len(EARLY)])


def test_a_new_topic_gets_its_region(project):
    before = by_id(project)
    add(project, FOOTBALL)
    assert build(project) == ["folding_in"]
    (new,) = [region for region in project.atlas().children() if region.new]
    after = by_id(project)
    assert sum(after[row["id"]]["region"] == new.id for row in FOOTBALL) >= 20
    assert any(word in new.label for word in ("球", "海鸥队", "联赛", "主教练"))
    assert all(after[id]["region"] == row["region"] for id, row in before.items())
    assert_counts_are_true(project)


def test_reprints_are_found_among_old_and_new_and_the_earliest_is_the_original(project):
    later, earlier = (
        EARLY[0] | {"id": "later", "date": "2031-01-01"},
        EARLY[1] | {"id": "earlier", "date": "2001"},
    )
    add(project, [later, earlier, LATE[0], LATE[0] | {"id": "twice", "date": "2031-01-01"}])
    assert build(project) == ["folding_in"]
    assert {id: row["duplicate_of"] for id, row in by_id(project).items() if row["duplicate_of"]} == {
        "later": EARLY[0]["id"],
        EARLY[1]["id"]: "earlier",
        "twice": LATE[0]["id"],
    }
    assert_counts_are_true(project)


def test_a_changed_document_is_read_again(project):
    add(project, LATE)
    build(project)
    add(project, [LATE[0] | {"text": f"{TERM}，就是{TERM}。{LATE[0]['text']}"}, *LATE[1:]])
    assert build(project) == ["folding_in"]
    assert TERM in by_id(project)[LATE[0]["id"]]["keyphrases"]
    assert (project.news().added, project.news().changed) == (0, 1)
    assert_counts_are_true(project)


def test_a_reprint_takes_the_place_of_an_original_that_has_gone(project):
    add(project, LATE[:1], "first")
    add(project, [LATE[0] | {"id": "copy", "title": "转载", "date": "2031-01-01"}], "second")
    build(project)
    was = by_id(project)["copy"]
    assert was["duplicate_of"] == LATE[0]["id"]
    project.sources.remove("first.jsonl")
    assert build(project) == ["folding_in"]
    now = by_id(project)["copy"]
    assert (now["duplicate_of"], place(now)) == (None, place(was))
    assert all(phrase in LATE[0]["text"] for phrase in now["keyphrases"])


def test_excluding_and_undoing_it_take_the_short_path(project):
    before, atlas = by_id(project), project.atlas()
    region = min(atlas.children(), key=lambda region: region.size)
    ids = [entry.id for entry in atlas.entries(region.id)][:12]
    own = {fold(p) for id in ids for p in before[id]["keyphrases"]}
    own -= {fold(p) for id, row in before.items() if id not in ids for p in row["keyphrases"]}
    edit = project.corrections.exclude(ids)
    assert build(project) == ["folding_in"]
    assert by_id(project).keys() == before.keys() - set(ids)
    assert own and not project.atlas().phrases(sorted(own))
    assert_counts_are_true(project)

    project.corrections.undo(edit.number, build=False)
    assert build(project) == ["folding_in"]
    assert not project.corrections.needs_build
    assert sum(by_id(project)[id]["region"] == region.id for id in ids) >= 10
    assert_counts_are_true(project)


def test_adding_a_phrase_and_undoing_it_take_the_short_path(project):
    before, phrase = by_id(project), "与此同时"
    holders = {id for id, row in before.items() if phrase in row["text"]}
    edit = project.corrections.add_phrase(phrase)
    assert holders and build(project) == ["folding_in"]
    rows = by_id(project)
    assert {id for id, row in rows.items() if row["keyphrases"][0] == phrase} == holders
    assert all(place(rows[id]) == place(row) for id, row in before.items())

    project.corrections.undo(edit.number, build=False)
    assert build(project) == ["folding_in"]
    assert not any(phrase in row["keyphrases"] for row in exported(project))
    assert not project.atlas().phrases([phrase])


def test_keywords_of_new_documents_can_name_their_region(project):
    add(project, [row | {"keywords": "绿茵风云"} for row in FOOTBALL])
    assert build(project) == ["folding_in"]
    (new,) = [region for region in project.atlas().children() if region.new]
    assert "绿茵风云" in new.label_phrases


def test_passages_are_folded_in_too(project):
    assert build(project, unit="sentence", regions=None) == ["other_settings"]
    sentences = project.count().documents
    add(project, LATE[:3])
    assert build(project) == ["folding_in"]
    assert project.atlas().unit == "sentence"
    assert sum(region.size for region in project.atlas().children()) == project.count().documents > sentences
    assert project.count(Selection(LATE[0]["text"][:8])).unmapped == 0


def test_citu_learns_anew_once_a_fifth_has_changed_or_the_settings_have(project):
    add(project, LATE)
    assert build(project) == ["folding_in"]
    add(project, FOOTBALL, "football")
    assert build(project) == ["much_changed"]
    assert build(project, stop_words=["球队"]) == ["other_settings"]
    assert not project.status().last_build.fresh


def test_more_than_a_shard_at_once_is_learnt_with_the_rest(project):
    build(project, shard_characters=2500)
    add(project, LATE[:2])
    assert build(project) == ["folding_in"]
    assert_counts_are_true(project)
    add(project, LATE)
    assert build(project) == ["much_changed"]


def test_with_nothing_new_nothing_changes_not_even_what_is_new(project, citu):
    add(project, LATE)
    build(project)
    before = project.news(), project.status(), exported(project), sorted(project.folder.glob("citu-builds/*"))
    said = citu("build", "-p", project.folder)
    assert said.stderr == "Nothing is new, so the map stays as it is.\n"
    assert before == (
        project.news(),
        project.status(),
        exported(project),
        sorted(project.folder.glob("citu-builds/*")),
    )


@pytest.mark.parametrize("harm", ["deleted", "cut short", "one byte", "another build's", "ill-fitting"])
def test_what_was_learnt_is_a_cache(project, early, harm):
    file = project.folder / "citu-builds/learnt.npz"
    content = bytearray(file.read_bytes())
    if harm == "another build's":
        add(project, LATE[-1:], "one")
        build(project)
    content[len(content) // 2] ^= harm == "one byte"
    file.write_bytes(content[: -100 if harm == "cut short" else None])
    if harm == "ill-fitting":
        with np.load(early.folder / "citu-builds/learnt.npz") as arrays:
            np.savez(file, **dict(arrays) | {"subjects.letters.kinds": np.zeros(3, np.uint8)})
    if harm == "deleted":
        file.unlink()
    before = by_id(project)

    add(project, LATE[:2])
    assert build(project) == ["nothing_kept"]
    add(project, LATE[:4])
    assert build(project) == ["folding_in"]
    after = by_id(project)
    assert all(place(after[id]) == place(row) for id, row in before.items())


def test_erasing_a_source_erases_what_was_learnt_of_it(project):
    add(project, [LATE[0] | {"text": TERM * 3 + LATE[0]["text"]}], "secret")
    build(project)
    project.sources.remove("secret.jsonl")
    project.sources.erase("secret.jsonl")
    files = [file.read_bytes() for file in project.folder.glob("citu*/**/*") if file.is_file()]
    assert not any(
        TERM.encode(encoding) in content for content in files for encoding in ("utf-8", "utf-16-le")
    )
