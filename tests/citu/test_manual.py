"""The manual's links lead somewhere, and its reference pages leave nothing out."""

import re
from pathlib import Path

import pytest

from citu import Project
from citu.cli import app

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_its_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_method_of_a_project_is_in_the_manual():
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    names = [name for name in vars(Project) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`(project\.)?{name}[(`]", manual)] == []


@pytest.mark.parametrize("command", [name for name in app if not name.startswith("-")])
def test_every_option_is_in_the_manual(command):
    pages = [(ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("commands.md", "papers.md")]
    documented = set(re.findall(r"(?<![\w-])--?[a-z-]+", "".join(pages)))
    arguments = app[command].assemble_argument_collection() if app[command].default_command else []
    options = [one.names for one in arguments if one.show and one.name.startswith("-")]
    assert [names for names in options if documented.isdisjoint(names)] == []
