import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from citu import BuildSettings, Project, UserError, jobs
from tests.browser.servers import endless_sample_site


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    yield project
    jobs.stop(project)


def until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def ended(project):
    until(lambda: not jobs.latest(project).running)
    return jobs.latest(project)


def test_a_job_outlives_its_starter_maps_early_and_maps_everything_when_stopped(project):
    with endless_sample_site() as seed:
        starter = "import sys, citu.jobs; citu.jobs.start(citu.Project(sys.argv[1]), sys.argv[2:])"
        subprocess.run([sys.executable, "-c", starter, project.folder, seed], check=True)
        with pytest.raises(UserError, match="already being crawled"):
            jobs.start(project, [seed])

        until(project.atlas)
        first = project.atlas()
        assert project.status().last_build.documents >= 200
        assert jobs.latest(project).crawling

        jobs.stop(project)
        assert ended(project).problem is None
    assert project.atlas().build != first.build
    status = project.status()
    assert status.last_build.fresh
    assert len(project.atlas().dots()) == status.documents - status.duplicates


def test_a_killed_job_is_reported_and_the_next_one_maps_what_it_gathered(project):
    with endless_sample_site() as seed:
        jobs.start(project, [seed])
        until(lambda: project.exists and project.status().documents >= 10)
        psutil.Process(jobs.latest(project).pid).kill()
        assert ended(project).problem.code == "app.job_cut_short"

    jobs.start(project, [])
    assert ended(project).problem is None
    assert len(project.atlas().dots()) >= 10


def test_a_job_grows_an_earlier_map_unless_asked_for_a_fresh_one_and_keeps_its_settings(project, sample_file):
    lines = sample_file.read_bytes().splitlines(keepends=True)
    project.upload("some.jsonl", b"".join(lines[::5]))
    project.build(BuildSettings(regions=3))
    project.upload("more.jsonl", lines[1])
    for fresh in (False, True):
        jobs.start(project, [], fresh=fresh)
        assert ended(project).problem is None
        build = project.status().last_build
        assert (build.fresh, build.regions) == (fresh, 3)


def test_a_bad_seed_ends_the_job_with_one_line_and_is_remembered(project):
    jobs.start(project, ["ftp://127.0.0.1/新闻"])
    job = ended(project)
    assert "ftp://127.0.0.1/新闻" in job.problem
    assert "\n" not in job.problem
    assert job.seeds == ["ftp://127.0.0.1/新闻"]


def test_a_jobs_problem_can_be_worded_in_chinese(project):
    jobs.start(project, [])
    assert "没有项目" in ended(project).problem.worded("zh")


@pytest.mark.parametrize(
    ("problem", "told"),
    [("Site is busy.", "Site is busy."), ({"code": "gone.too", "arguments": {}}, None), ({"code": 1}, None)],
)
def test_a_record_from_another_version_is_told_or_ignored(project, problem, told):
    project.folder.mkdir()
    record = {"pid": 1, "started": 1.0, "seeds": [], "running": False, "step": "Saving", "problem": problem}
    (project.folder / "citu-job.json").write_text(json.dumps(record))
    job = jobs.latest(project)
    assert (job and job.problem) == told


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="cannot write in"):
        jobs.start(Project(tmp_path / "file" / "project"), [])


def test_a_job_says_when_the_phrases_to_keep_matched_nothing(project, sample_project):
    shutil.copytree(sample_project.folder, project.folder)
    jobs.start(project, [], changes={"keep": ["火星温室 3 n"]})
    assert ended(project).problem.code == "phrases.keep_matched_nothing"
