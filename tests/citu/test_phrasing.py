import json

import pytest

from citu import BuildSettings, UserError
from citu.experiment.evaluation import Figures, compare
from extraction.settings import METHODS


def table(result):
    assert result.returncode == 0, result.stderr
    return [line.split("\t") for line in result.stdout.splitlines()]


def test_fifty_lines_of_a_phrase_print_it_alone_and_make_no_project(citu, tmp_path):
    (tmp_path / "a.txt").write_text("人工智慧\n" * 50, encoding="utf-8")
    header, row = table(citu("phrases", "a.txt", "--method", "ong-chen", "--why"))
    assert header == ["phrase", "frequency", "documents", "score", "mi", "sig", "methods"]
    assert row[:3] + row[4:] == ["人工智慧", "50", "1", "1.000", "", "ong-chen"]
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_every_switch_reaches_the_method(citu, tmp_path):
    (tmp_path / "a.txt").write_text("山的颜色\n记者熊猫\n今日天气\n" * 8 + "独角兽", encoding="utf-8")
    (tmp_path / "daily.txt").write_text("今日天气，今日天气", encoding="utf-8")
    (tmp_path / "keep.txt").write_text("\n 獨角獸 \n", encoding="utf-8")
    options = "--no-stop-words --mi log --general daily.txt --keep keep.txt --stop-words 记者 --why"
    rows = table(citu("phrases", "a.txt", "--method", "ong-chen", *options.split()))[1:]
    assert {row[0] for row in rows} == {"山的颜色", "熊猫", "独角兽"}
    assert float(rows[0][4]) > 1  # beyond the Jaccard metric's range


def test_a_build_takes_the_method_and_the_users_lists(citu, tmp_path):
    (tmp_path / "a.txt").write_text("山的颜色\n记者熊猫\n" * 8 + "独角兽", encoding="utf-8")
    table(citu("map", "a.txt", "--no-open", "--method", "chien", "--keep", "独角兽", "--stop-words", "记者"))
    table(citu("export", "out.jsonl"))
    exported = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8"))
    assert set(exported["keyphrases"]) == {"山的颜色", "熊猫", "独角兽"}
    assert [row[0] for row in table(citu("phrases", "--method", "chien"))] == [
        "phrase",
        "山的颜色",
        "记者熊猫",
    ]


def test_evaluate_judges_each_method_on_the_documents_with_keywords(citu, tmp_path):
    rows = [{"text": "人工智慧\n" * 9, "keywords": ["人工智慧", "专家系统", "推理"]}, {"text": "熊猫\n" * 9}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    header, *figures = table(citu("evaluate", "a.jsonl"))
    assert header == ["method", "precision", "recall", "f1"]
    assert figures == [[method, "0.200", "0.333", "0.250"] for method in METHODS]


def test_comparing_ignores_script_case_and_spaces():
    offered, wanted = [["神經網絡", "ＢＰ 算法", "方法"], ["模型"]], [["神经网络", "bp算法"], []]
    assert compare(offered, wanted) == Figures(2 / 4, 2 / 2, 2 / 3)
    assert compare(offered, wanted, top=1) == Figures(1 / 2, 1 / 2, 1 / 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("phrases", "Name the files"),
        ("phrases missing.txt", "no file or folder missing.txt"),
        ("phrases empty.txt", "it is empty"),
        ("phrases a.txt --method guess", "ong-chen"),
        ("phrases a.txt --method yang-li --mi log", "--method ong-chen"),
        ("phrases a.txt --method ong-chen --no-filters --general a.txt", "Leave one"),
        ("map a.txt --keep terms.txt", "no file terms.txt"),
        ("evaluate a.txt", "keywords"),
    ],
)
def test_a_mistake_ends_in_one_line(citu, tmp_path, arguments, words):
    (tmp_path / "a.txt").write_text("熊猫", encoding="utf-8")
    (tmp_path / "empty.txt").touch()
    result = citu(*arguments.split())
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1
    assert words in result.stderr


@pytest.mark.parametrize("choice", [{"method": "guess"}, {"keep": "熊猫"}])
def test_wrong_settings_are_a_users_error(choice):
    with pytest.raises(UserError):
        BuildSettings(**choice)


@pytest.mark.parametrize("command", ["phrases a.txt", "map a.txt --no-open"])
def test_keep_takes_a_jieba_dictionary_and_says_when_it_matched_nothing(citu, tmp_path, command):
    (tmp_path / "a.txt").write_text("小区的镀锌管道漏水，门口停着送水车。", encoding="utf-8")
    (tmp_path / "found.txt").write_text("着送水 100 n\n", encoding="utf-8")
    (tmp_path / "lacking.txt").write_text("小青瓦 3 nz\n", encoding="utf-8")
    found, lacking = (citu(*command.split(), "--keep", name) for name in ("found.txt", "lacking.txt"))
    assert "着送水" in found.stdout
    assert "to keep" not in found.stdout + found.stderr
    assert "matched nothing in the documents. The first is “小青瓦”" in lacking.stdout + lacking.stderr


def test_no_label_takes_a_stop_word_from_the_authors_keywords(citu, tmp_path):
    subjects = [("水库水质", "浮游植物群落"), ("城市公交", "轨道交通")]
    rows = [
        {"text": f"{text}的第{n}次调查", "keywords": [keyword]}
        for text, keyword in subjects
        for n in range(15)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    table(citu("map", "a.jsonl", "--no-open", "--stop-words", "浮游植物", "--stop-words", "水库水质"))
    table(citu("export", "out.jsonl"))
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert not any("浮游植物" in label for line in lines for label in json.loads(line)["label_path"])
