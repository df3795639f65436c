"""Small sites shaped after real publishing systems, each crawled by the command and held to its `expected.json`."""

import json
from pathlib import Path

import pytest

SITES = Path(__file__).with_name("sites")


@pytest.mark.parametrize("name", sorted(folder.name for folder in SITES.iterdir()))
def test_a_site_gives_its_documents(name, site, project, request):
    if name == "embedded-pdf":  # whose reader must reach the reading processes
        request.getfixturevalue("cold_crawls")
    folder = SITES / name
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for file in folder.rglob("*.*"):
        site.pages[f"/{file.relative_to(folder).as_posix()}".removesuffix("index.html")] = file.read_bytes()
        site.pages[f"/{file.relative_to(folder).as_posix()}"] = file.read_bytes()

    assert project.run(*expected["command"].format(url=site.url).split()[1:], "--no-render").returncode == 0

    found = project.documents()
    assert len(found) == expected["documents"]
    if "titles" in expected:
        dated = zip(expected["titles"], expected["dates"], strict=True)
        assert sorted((document.title, document.date) for document in found) == sorted(dated)
    text = "".join("".join(document.text for document in found).split())
    assert [piece for piece in expected.get("with", ()) if piece not in text] == []
    assert [piece for piece in expected.get("without", ()) if "".join(piece.split()) in text] == []
