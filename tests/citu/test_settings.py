"""A build's options belong to the project until the user changes them."""

import json

import pytest

from citu import BuildSettings, Project, Selection, UserError


@pytest.fixture
def project(sample_file, tmp_path):
    project = Project(tmp_path / "citu-project")
    project.upload("some.jsonl", b"".join(sample_file.read_bytes().splitlines(keepends=True)[::5]))
    return project


def phrases(project):
    atlas = project.atlas()
    return {phrase for dot in atlas.dots() for phrase in atlas.read(dot.id).keyphrases}


def test_the_command_keeps_its_options_shows_them_and_clears_them(project, citu):
    assert citu("build", "--stop-words", "博物馆", "--keep", "的比赛", "--regions", "3").returncode == 0
    assert citu("build", "--fresh", "--seed", "4").returncode == 0
    assert "的比赛" in phrases(project) and "博物馆" not in "".join(phrases(project))
    assert "--regions 3; --seed 4; --keep 的比赛; --stop-words 博物馆" in citu("status").stdout
    assert json.loads(citu("status", "--json").stdout)["settings"]["stop_words"] == ["博物馆"]
    assert citu("build", "--defaults").returncode == 0
    assert "的比赛" not in phrases(project) and "博物馆" in "".join(phrases(project))
    assert "Builds use" not in citu("status").stdout


@pytest.mark.parametrize("method", ["combined", "ong-chen", "yang-li", "chien"])
def test_a_later_build_and_a_map_of_a_selection_keep_the_settings(project, method):
    project.build(BuildSettings(regions=3, method=method, stop_words=["博物馆"], keep=["的比赛"]))
    project.build(fresh=True)
    part = project.submap(Selection("的"))
    assert (part.settings().method, part.settings().regions, project.settings().fresh) == (
        method,
        None,
        False,
    )
    for built in (project, part):
        assert "的比赛" in phrases(built) and "博物馆" not in "".join(phrases(built))


@pytest.mark.parametrize(
    ("setting", "said"), [({"regions": 300}, "cannot fill 300 regions"), ({"embeddings": "."}, "embeddings")]
)
def test_a_setting_that_cannot_be_honoured_stops_the_build_and_is_not_kept(
    project, setting, said, monkeypatch
):
    monkeypatch.chdir(project.folder)
    with pytest.raises(UserError, match=said):
        project.build(**setting)
    assert project.atlas() is None and project.settings() == BuildSettings()
