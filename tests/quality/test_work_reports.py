"""The government work reports of 1978 to 2022, as text and Word files."""

from citu import importers


def test_each_report_is_titled_as_one_and_dated_in_its_year(data):
    found, problems = importers.read([data / "jobs" / "work_reports"])
    assert (sorted(int(one.date[:4]) for one in found), problems) == (list(range(1978, 2023)), [])
    assert all("政府工作报告" in one.title for one in found)
