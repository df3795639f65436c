import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from functools import reduce

import pytest
import shapely

from citu import BuildSettings, Project, Selection, UserError, jobs
from extraction.folding import fold


@pytest.fixture
def project(sample_project, tmp_path):
    return Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))


@pytest.fixture(scope="module")
def never_edited(sample_project, tmp_path_factory):
    """What a second build shows with no edits."""
    project = Project(shutil.copytree(sample_project.folder, tmp_path_factory.mktemp("plain") / "copy"))
    project.build()
    return picture(project)


def ids(atlas, region=None):
    return {dot.id for dot in atlas.dots(region)}


def region_of(atlas, topic):
    """The top-level region with most of a sample topic."""
    return max(atlas.children(), key=lambda region: sum(id.startswith(topic) for id in ids(atlas, region.id)))


def picture(project):
    atlas = project.atlas()
    return atlas.regions, atlas.dots(), [atlas.entries(region.id, limit=999) for region in atlas.regions]


def keyed_phrase(atlas, region, start=0):
    """A phrase that marks out the region and is a key phrase too, as a word of its label need not be."""
    keyed = atlas.keyed(atlas.members(region.id))
    return next(item.phrase for item in region.evidence[start:] if keyed[item.phrase])


def keyphrases(atlas):
    entries = [entry for region in atlas.children() for entry in atlas.entries(region.id, limit=999)]
    return Counter(phrase for entry in entries for phrase in entry.keyphrases)


def add(project, name, *rows):
    path = project.folder.parent / name
    path.write_text("\n".join(map(json.dumps, rows)))
    project.add([path])


def assert_sound(atlas):
    """Sizes, lists, outlines and the labels' counts all agree with the documents."""
    documents = {record.document.id: record.document for record in atlas.records(atlas.select().numbers())}
    texts = {id: fold(f"{documents[id].title}\n{documents[id].text}") for id in ids(atlas)}
    assert sum(region.size for region in atlas.children()) == len(texts)
    for region in atlas.regions:
        inside = ids(atlas, region.id)
        assert len(inside) == region.size
        assert len(atlas.entries(region.id, offset=region.size - 1)) == 1
        assert sum(part.size for part in atlas.children(region.id)) in (0, region.size)
        assert set(region.neighbours) <= {other.id for other in atlas.children(region.parent)}
        shape = reduce(shapely.symmetric_difference, map(shapely.Polygon, region.outline))
        assert all(shapely.contains_xy(shape, dot.x, dot.y) for dot in atlas.dots(region.id))
        around = ids(atlas, region.parent) - inside
        for item in region.evidence:
            if not any(character.isascii() for character in item.phrase):
                counts = [sum(fold(item.phrase) in texts[id] for id in group) for group in (inside, around)]
                assert [item.inside, item.outside] == counts


def test_a_banned_phrase_is_gone_at_once_and_after_a_build_and_comes_back_on_undo(project, never_edited):
    region = region_of(project.atlas(), "football")
    phrase = region.label_phrases[0]
    ban = project.corrections.ban_phrase(phrase)
    for atlas in (project.atlas(), project.build()):
        assert phrase not in keyphrases(atlas)
        assert all(item.phrase != phrase for other in atlas.regions for item in other.evidence)
        assert len(atlas.region(region.id).label_phrases) == len(region.label_phrases)
        assert phrase not in atlas.region(region.id).label_phrases
    assert list(project.corrections) == [ban]
    project.corrections.undo(ban.number)
    assert picture(project) == never_edited
    assert list(project.corrections) == []


def test_undoing_the_last_edit_gives_the_map_as_the_others_left_it(project):
    football, health = (region_of(project.atlas(), topic) for topic in ("football", "health"))
    project.corrections.rename_region(football.id, "体育")
    before = picture(project)
    project.corrections.undo(project.corrections.merge_regions(football.id, health.id).number)
    assert picture(project) == before and len(list(project.corrections)) == 1


def test_an_added_phrase_is_a_key_phrase_of_all_that_hold_it_until_undone(project, sample_file):
    holders = sum("的比赛" in line for line in sample_file.read_text(encoding="utf-8").splitlines())
    edit = project.corrections.add_phrase("的比賽")
    for atlas in (project.atlas(), project.build()):
        assert sum(n for text, n in keyphrases(atlas).items() if fold(text) == "的比赛") == holders > 0
    project.corrections.undo(edit.number)
    assert "的比赛" not in map(fold, keyphrases(project.atlas()))


def test_merged_phrases_are_shown_as_one_counted_together_and_marked_as_written(project):
    atlas = project.atlas()
    region = region_of(atlas, "health")
    shown, other = region.label_phrases[0], keyed_phrase(atlas, region, 1)
    texts = {id: fold(atlas.read(id).document.full_text) for id in ids(atlas, region.id)}
    about = next(id for id in sorted(texts) if other in atlas.read(id).keyphrases)
    project.corrections.merge_phrases(shown, other)
    for atlas in (project.atlas(), project.build()):
        assert other not in keyphrases(atlas)
        first = atlas.region(region.id).evidence[0]
        assert (first.phrase, first.inside) == (shown, sum(shown in t or other in t for t in texts.values()))
        reading = atlas.read(about)
        assert reading.keyphrases.count(shown) == 1
        assert other in [passage.text for passage in (*reading.title, *reading.text) if passage.phrase]


def test_a_phrase_is_not_both_banned_and_merged_or_added(project):
    a, b, c, d = [region.label_phrases[0] for region in project.atlas().children()][:4]
    corrections = project.corrections
    corrections.ban_phrase(a)
    corrections.merge_phrases(c, d)
    for mistake, said in [
        (lambda: corrections.merge_phrases(a, b), "bans this phrase"),
        (lambda: corrections.merge_phrases(b, a), "bans this phrase"),
        (lambda: corrections.add_phrase(a), "bans this phrase"),
        (lambda: corrections.ban_phrase(d), "merges this phrase"),
    ]:
        with pytest.raises(UserError, match=said):
            mistake()
    corrections.ban_phrase(c)
    corrections.add_phrase(b)
    corrections.ban_phrase(b)
    for atlas in (project.atlas(), project.build()):
        assert not {a, b, c, d} & keyphrases(atlas).keys()
        assert [edit.problem for edit in corrections] == [None, None, None, "replaced", None]


@pytest.mark.parametrize(
    ("second", "shown", "problems"),
    [
        ("bc", "a", [None, None]),
        ("ca", "c", [None, None]),
        ("cb", "c", [None, None]),
        ("ba", "bc", ["replaced", None]),
    ],
)
def test_chained_merges_join_into_one_phrase(project, second, shown, problems):
    atlas = project.atlas()
    phrases = dict(zip("abc", (keyed_phrase(atlas, region) for region in atlas.children()), strict=False))
    project.corrections.merge_phrases(phrases["a"], phrases["b"])
    project.corrections.merge_phrases(*map(phrases.get, second))
    for atlas in (project.atlas(), project.build()):
        assert "".join(name for name, phrase in phrases.items() if phrase in keyphrases(atlas)) == shown
        assert [edit.problem for edit in project.corrections] == problems


def test_a_name_that_is_lost_is_reported_and_one_that_was_changed_is_not(project):
    project.corrections.rename_region(0, "甲")
    project.corrections.rename_region(0, "乙")
    project.corrections.rename_region(1, "丙")
    merge = project.corrections.merge_regions(0, 1)
    assert [edit.problem for edit in project.corrections] == [None, None, "replaced", None]
    project.corrections.undo(merge.number)
    assert [edit.problem for edit in project.corrections] == [None] * 3


def test_of_two_names_that_land_on_one_region_of_a_fresh_map_the_lost_one_is_reported(project):
    _, *most = sorted(project.build(regions=1).children(0), key=lambda region: region.size)
    merge = project.corrections.merge_regions(*(region.id for region in most))
    project.corrections.rename_region(0, "甲")
    project.corrections.rename_region(most[0].id, "乙")
    project.corrections.undo(merge.number)
    assert [edit.problem for edit in project.corrections] == [None, None]
    assert project.build(fresh=True).region(0).label == "乙"
    assert [edit.problem for edit in project.corrections] == ["replaced", None]


def test_edits_of_regions_and_documents_hold_through_a_build_and_undo_in_any_order(project, never_edited):
    atlas, corrections = project.atlas(), project.corrections
    football, health, energy = (region_of(atlas, topic) for topic in ("football", "health", "energy"))
    mover = min(ids(atlas, energy.id))
    edits = [
        corrections.rename_region(football.id, "<b>体育</b>"),
        corrections.merge_regions(football.id, health.id),
        corrections.move(mover, football.id),
    ]
    expected = ids(atlas, football.id) | ids(atlas, health.id) | {mover}
    assert project.status().last_build.number == 1
    for edited in (project.atlas(), project.build()):
        assert (edited.region(football.id).label, edited.region(health.id)) == ("<b>体育</b>", None)
        assert ids(edited, football.id) == expected
        assert_sound(edited)
    for index in (1, 0, 2):
        corrections.undo(edits[index].number)
    assert picture(project) == never_edited


def test_regions_with_sub_regions_merge_and_take_documents(project):
    atlas = project.build(BuildSettings(regions=1))
    project.corrections.merge_regions(*(region.id for region in atlas.children(0)[:2]))
    assert len(project.atlas().children(0)) == len(atlas.children(0)) - 1
    assert_sound(project.atlas())

    atlas = project.build(BuildSettings(regions=2))
    small, large = sorted(atlas.children(), key=lambda region: region.size)
    assert atlas.children(large.id)
    project.corrections.move(sorted(ids(atlas, small.id))[:3], large.id)
    assert project.atlas().region(large.id).size == large.size + 3
    project.corrections.merge_regions(small.id, large.id)
    assert [region.size for region in project.atlas().children()] == [208]
    assert_sound(project.atlas())


def test_excluded_documents_leave_and_return_even_after_a_build_without_them(project):
    atlas = project.atlas()
    region = region_of(atlas, "farming")
    everything, kept = ids(atlas), ids(atlas) - ids(atlas, region.id)
    edit = project.corrections.exclude(Selection(region=region.id))
    assert project.atlas().region(region.id) is None
    assert_sound(project.atlas())
    assert ids(project.atlas()) == ids(project.build()) == kept
    project.corrections.undo(edit.number, build=False)
    assert project.corrections.needs_build
    assert ids(project.build()) == everything
    assert not project.corrections.needs_build


def test_a_removed_source_stays_out_and_its_reprints_elsewhere_stay_in(project):
    reprinted = project.atlas().read(min(ids(project.atlas()))).document
    add(
        project,
        "junk.jsonl",
        {"id": "early", "title": reprinted.title, "text": reprinted.text, "date": "2001-01-01"},
    )
    assert reprinted.id not in ids(project.build())
    project.corrections.remove_source("junk.jsonl")
    assert ids(project.atlas()) & {"early", reprinted.id} == {reprinted.id}
    add(project, "junk.jsonl", {"id": "late", "text": "限时优惠，欢迎来电咨询。"})
    assert ids(project.build()) & {"early", "late", reprinted.id} == {reprinted.id}


def test_on_a_fresh_map_an_edit_follows_its_documents_or_is_reported_and_kept(project, citu):
    old = region_of(project.atlas(), "football")
    project.corrections.rename_region(old.id, "体育")
    assert region_of(project.build(BuildSettings(fresh=True, seed=3)), "football").label == "体育"

    add(project, "few.jsonl", {"text": "一篇新的文章。"})
    project.corrections.exclude([id for id in ids(project.atlas()) if id.startswith("football")][1:])
    said = citu("build", "--fresh", "-p", project.folder).stdout
    assert "Correction 1 is kept, but has no place" in said
    assert "体育" not in [region.label for region in project.atlas().regions]
    assert [edit.problem for edit in project.corrections] == ["region_gone", None]


def test_an_edit_made_during_a_build_is_on_the_new_map(project):
    def edit_meanwhile(step, _):
        if step == "Drawing the map":
            project.corrections.rename_region(region_of(project.atlas(), "football").id, "体育")
            project.corrections.exclude(gone)

    gone = max(ids(project.atlas()))
    atlas = project.build(BuildSettings(fresh=True, seed=3), edit_meanwhile)
    assert region_of(atlas, "football").label == "体育"
    assert gone not in ids(atlas)


def test_a_crash_in_an_edit_changes_nothing(project):
    before = picture(project)
    crash = """import os, sys, citu, citu.store.edits as edits
put = edits.put
edits.put = lambda *given: (put(*given), os._exit(9))
citu.Project(sys.argv[1]).corrections.rename_region(0, "名")"""
    assert subprocess.run([sys.executable, "-c", crash, project.folder]).returncode == 9
    assert (picture(project), list(project.corrections)) == (before, [])
    project.corrections.rename_region(0, "名")
    assert project.atlas().region(0).label == "名"


def test_a_mistake_is_refused_in_a_line_and_not_listed(project, tmp_path):
    corrections = project.corrections
    for mistake, said in [
        (lambda: corrections.ban_phrase(" "), "1 to 60"),
        (lambda: corrections.add_phrase("查无此词"), "No document"),
        (lambda: corrections.merge_phrases("比赛", "查无此词"), "查无此词"),
        (lambda: corrections.merge_phrases("查无此词", "比赛"), "查无此词"),
        (lambda: corrections.merge_phrases("AI", "ａｉ"), "two different"),
        (lambda: corrections.rename_region(999, "名"), "no region 999"),
        (lambda: corrections.move("nobody", 0), "nobody"),
        (lambda: corrections.exclude(Selection()), "empty"),
        (lambda: corrections.remove_source("nowhere"), "nowhere"),
        (lambda: corrections.undo(7), "no correction 7"),
        (lambda: project.submap(Selection("查无此词")), "No document"),
        (lambda: Project(tmp_path / "none").corrections.ban_phrase("词"), "no map"),
    ]:
        with pytest.raises(UserError, match=said):
            mistake()
    assert (list(corrections), project.submaps()) == ([], [])


def test_a_selection_becomes_a_map_of_its_own_with_the_phrase_edits(project):
    atlas = project.atlas()
    region = region_of(atlas, "football")
    project.corrections.ban_phrase(region.label_phrases[0])
    part = project.submap(Selection(region=region.id), "../足球")
    assert ids(part.atlas()) == ids(atlas, region.id)
    assert len(part.atlas().children()) > 1
    assert region.label_phrases[0] not in keyphrases(part.atlas())
    assert [other.folder.name for other in project.submaps()] == ["1-足球"]


def test_a_cancelled_build_leaves_the_last_map(project):
    before = project.atlas().build
    jobs.start(project, [], fresh=True)
    jobs.cancel(project)
    while (job := jobs.latest(project)).running:
        time.sleep(0.05)
    assert (job.cancelled, job.problem, project.atlas().build) == (True, None, before)
    assert project.build(fresh=True).build != before
