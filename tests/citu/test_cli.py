import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from citu import Project, sample
from citu.cli import app


def assert_one_line(result, words):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert words in result.stderr


def test_the_demo_maps_the_sample_site_and_a_second_run_adds_nothing(citu):
    counts = []
    for options in {"env": os.environ}, {}:  # the first as a user runs it
        assert citu("demo", "--no-open", "-p", "demo", **options).returncode == 0
        counts.append(json.loads(citu("status", "--json", "-p", "demo").stdout)["documents"])
    assert counts[0] == counts[1] >= 208


@pytest.mark.only_on("posix", reason="a test on Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_the_crawl_and_maps_what_there_is(tmp_path):
    project = Project(tmp_path)
    with sample.serve() as seed:
        command = [sys.executable, "-m", "citu", "map", seed, "--delay", "0.1", "--no-open", "-p", tmp_path]
        with subprocess.Popen(command) as running:
            while running.poll() is None and not (project.exists and project.status().documents >= 20):
                time.sleep(0.1)
            running.send_signal(signal.SIGINT)
    assert running.returncode == 0
    assert 20 <= project.status().last_build.documents < 200


def test_an_unreachable_site_is_named(citu):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = citu("map", f"http://127.0.0.1:{closed.getsockname()[1]}/", "--no-open")
    assert_one_line(result, "could not be reached")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["map", ".", "--no-open"], "holds no file"),
        (["map", "missing.txt", "--no-open"], "no file or folder missing.txt"),
        (["build"], "There is no project"),
        (["build", "--regions", "0"], "--regions"),
        (["build", "--regions", "many"], "--regions"),
        (["crawl", "file:///notes.txt"], "http"),
        (["paint"], "paint"),
    ],
)
def test_a_mistake_ends_in_one_line(citu, arguments, words):
    assert_one_line(citu(*arguments), words)


def test_three_documents_give_a_map(citu, tmp_path):
    for number, story in enumerate(sample.articles()[::70]):
        (tmp_path / f"{number}.txt").write_text(story.text, encoding="utf-8")
    assert citu("map", ".", "--no-open").returncode == 0
    atlas = Project(tmp_path / "citu-project").atlas()
    assert len(atlas.dots()) == 3
    assert all(region.label for region in atlas.regions)


def test_text_without_phrases_is_kept_and_explained(citu, tmp_path):
    (tmp_path / "1.txt").write_text("12 34 56")
    assert_one_line(citu("map", "1.txt", "--no-open"), "They are kept")
    assert json.loads(citu("status", "--json").stdout)["documents"] == 1


def test_every_command_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in app if not name.startswith("-") and f"`citu {name}" not in manual] == []


@pytest.mark.parametrize("command", ["--help", "status", "search 汽车"])
def test_quick_commands_load_no_heavy_library(sample_project, command):
    arguments = [command] if command == "--help" else [*command.split(), "-p", sample_project.folder]
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "citu", *arguments], capture_output=True
    )
    loaded = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert result.returncode == 0 and "citu.cli" in loaded
    assert not loaded & {"numba", "sklearn", "scrapy", "streamlit", "lxml", "chardet"}
    assert ("rich" in loaded) == (command == "--help")
    assert not loaded & {"citu.exports.scope", "citu.importers.report"}
    assert "numpy" not in loaded or command.startswith("search")  # which resolves a selection
