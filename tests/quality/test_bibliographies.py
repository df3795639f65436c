"""Real exports of CNKI and Wanfang. The counts are those of each file's own tags, taken with grep."""

import pytest

from citu import importers

# Records, and those with an abstract, a date and keywords.
COUNTS = {
    "cnki_refworks.txt": (298, 298, 296, 272),
    "cnki_endnote.txt": (40, 36, 38, 34),
    "cnki_estudy.txt": (20, 20, 20, 20),
    "wanfang_noteexpress.NET": (20, 20, 20, 20),
    "cnki_noteexpress_mixed.net": (12, 11, 11, 11),
    "cnki_noteexpress_15types.net": (15, 9, 13, 12),
    "cnki_noteexpress_linebreak.net": (1, 1, 1, 1),
}


@pytest.mark.parametrize("name", COUNTS)
def test_every_record_arrives_with_the_fields_that_it_has(data, name):
    found, problems = importers.read([data / "exports" / name])
    filled = [
        sum(bool(getattr(one, field)) for one in found) for field in ("title", "text", "date", "keywords")
    ]
    assert (len(found), tuple(filled), problems) == (COUNTS[name][0], COUNTS[name], [])
    assert not [one for one in found if "<正>" in one.text or "(#br)" in one.text]
    assert not [keyword for one in found for keyword in one.keywords if ";" in keyword]


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize(("encoding", "ending"), [("gb18030", "\r\n"), ("utf-16", "\r"), ("utf-8-sig", "\n")])
def test_encodings_and_line_endings_change_nothing(data, tmp_path, name, encoding, ending):
    original = data / "exports" / name
    (tmp_path / name).write_text(original.read_text(encoding="utf-8"), encoding=encoding, newline=ending)
    assert importers.read([tmp_path / name]) == importers.read([original])


def test_cnki_converted_for_citespace_gives_every_record(data):
    found, problems = importers.read([data / "jobs" / "cnki_for_citespace.txt"])
    assert (len(found), problems) == (307, [])
    assert all(one.title and len(one.date) == 4 for one in found)
