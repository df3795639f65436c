"""Texts that break naive algorithms, through the whole build."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from benchmarks.corpora import exported
from citu import BuildSettings, Project, UserError, sample
from extraction.settings import METHODS
from tests.caps import capped

HARD = {
    "one character a million times": lambda: ["哈" * 1_000_000],
    "one letter a million times": lambda: ["a" * 1_000_000],
    "no punctuation": lambda: [
        "".join(c for story in sample.articles() for c in story.text if c.isalpha()) * 10
    ],
    "ten thousand copies": lambda: [sample.articles()[0].text] * 10_000,
    "ten thousand numbered lines": lambda: [f"第{number}号通知" for number in range(10_000)],
}
CPU_SECONDS = 240
"""Far above a linear build, compiling included, and far below a quadratic one."""
PIECES = [
    *[
        "海上风电",
        "神經網絡",
        "的",
        "。",
        "，",
        "：",
        "【",
        "】",
        "“",
        "”",
        "C++",
        "5G",
        "-",
        "/",
        "·",
        "コンピューター",
        "の",
        "국가는",
        "𠮷",
        "😀",
        "İ",
        "ß",
        "ﬁ",
        "㍿",
        "é",
    ],
    *[
        "\n",
        "\r\n",
        " ",
        "\0",
        "\t",
        "\u2028",
        "\u200b",
        "\u0301",
        "\ufeff",
        "\x1b",
        "\ud800",
        "<b>",
        "http://a.b",
    ],
]


def write(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


@pytest.mark.parametrize("name", HARD)
def test_hard_texts_are_mapped_within_a_cap_on_time_and_memory(name, tmp_path):
    texts = [*HARD[name](), sample.articles()[1].text]
    command = [
        sys.executable,
        "-m",
        "citu",
        "map",
        write(tmp_path / "in.jsonl", texts),
        "--no-open",
        "-p",
        tmp_path / "p",
    ]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **capped(3 * 2**30, CPU_SECONDS))
    assert result.returncode == 0, result.stderr
    rows = exported(Project(tmp_path / "p"))
    assert all(row["region"] is not None for row in rows)
    assert all(len(phrase) <= 100 for row in rows for phrase in row["keyphrases"])


@pytest.mark.parametrize("seed", range(40))
def test_any_unicode_text_is_mapped_or_refused_in_words(seed, tmp_path):
    chance = random.Random(seed)
    pieces = chance.sample(PIECES, chance.randint(1, 12)) + [
        chr(chance.randrange(0x110000)) for _ in range(3)
    ]
    project = Project(tmp_path / "p")
    for name in ("first", "second"):
        texts = [
            "".join(chance.choices(pieces, k=chance.randint(1, 40))) for _ in range(chance.randint(1, 12))
        ]
        with suppress(UserError):
            project.add([write(tmp_path / f"{name}.jsonl", texts)])
        try:
            project.build(BuildSettings(method=METHODS[0] if seed % 2 else chance.choice(METHODS)))
        except UserError as error:
            assert "No phrase" in str(error) or "no documents" in str(error)
        else:
            for row in exported(project):
                assert 0 < row["x"] < 135 and 0 < row["y"] < 100
                assert all(phrase in row["text"] for phrase in row["keyphrases"])
