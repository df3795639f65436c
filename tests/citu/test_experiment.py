"""The blind experiment, without the app."""

import shutil
from dataclasses import astuple

import pytest

from citu import Project
from citu.experiment import Experiment, ExperimentSettings
from citu.experiment.blind import score
from citu.experiment.evaluation import keyphrases_by_method
from citu.model.errors import UserError
from citu.ui.trials import underline

SMALL = ExperimentSettings(documents=40, trials=3)


@pytest.fixture
def project(sample_project, tmp_path):
    return Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))


def judge_all(experiment):
    """Picks every phrase, and gives the trials."""
    trials = []
    while trial := experiment.trial():
        trials.append(trial)
        experiment.judge(trial.number, dict.fromkeys(trial.phrases, "good"))
    return trials


def test_figures_match_a_count_on_paper():
    offered = [["神经网络", "经网", "方法"], ["知识图谱", "方法"]]
    verdicts = [
        {"神经网络": "good", "图像识别": "good", "经网": "wrong", "的图": "wrong"},
        {"知识图谱": "good", "实体": "good"},
    ]
    # 5 offered, 1 of them struck; 4 picked, 2 of them offered.
    assert astuple(score(offered, verdicts)) == pytest.approx((5, 1 / 5, 2 / 5, 2 / 4, 4 / 9))
    assert astuple(score([[]], [{}])) == (0, 0, 0, 0, 0)


def test_each_method_is_credited_with_its_own_phrases(project):
    experiment = Experiment(project, ExperimentSettings(documents=30))
    experiment.draw()
    trials = judge_all(experiment)
    assert len(trials) == 30
    offered = keyphrases_by_method([trial.text for trial in trials])
    pooled = sum(len(trial.phrases) for trial in trials)
    for method, lists in offered.items():
        count = sum(map(len, lists))
        figures = experiment.results().scores[method]
        assert (figures.offered, figures.precision, figures.recall) == (count, 1, count / pooled)


def test_the_methods_read_no_more_than_the_limits(project):
    experiment = Experiment(project, ExperimentSettings(characters=1000, opening=99))
    experiment.draw()
    assert [len(trial.text) for trial in judge_all(experiment)] == [100] * 10


def test_the_seed_decides_the_draw(sample_project, tmp_path):
    def first(name, seed):
        project = Project(shutil.copytree(sample_project.folder, tmp_path / name))
        experiment = Experiment(project, ExperimentSettings(seed, documents=20))
        experiment.draw()
        return experiment.trial().text

    assert first("a", 1) == first("b", 1) != first("c", 2)


def test_verdicts_outlive_a_build_and_no_document_comes_twice(project):
    experiment = Experiment(project, SMALL)
    experiment.draw()
    before = judge_all(experiment)
    results = experiment.results()
    experiment.draw()
    assert experiment.trial() is None
    project.build(seed=1)
    experiment.draw()
    assert experiment.results() == results
    assert len({trial.text for trial in before + judge_all(experiment)}) == 6


def test_only_final_verdicts_on_offered_phrases_count(project):
    experiment = Experiment(project, SMALL)
    experiment.draw()
    trial = experiment.trial()
    draft = {trial.phrases[0]: "wrong"}
    experiment.judge(trial.number, draft, final=False)
    for bad in ({"不在其中": "good"}, {trial.phrases[0]: "fine"}):
        with pytest.raises(UserError, match="only the phrases offered"):
            experiment.judge(trial.number, bad)
    assert (experiment.trial().verdicts, experiment.results().judged) == (draft, 0)
    experiment.judge(trial.number, draft)
    with pytest.raises(UserError, match="judged already"):
        experiment.judge(trial.number, {})


def test_overlapping_phrases_lie_in_different_lanes():
    stretches = underline("决策支援系统好", ["决策支援", "支援系统", "系统"])
    assert [(s["text"], {u["lane"]: u["phrase"] for u in s["under"]}) for s in stretches] == [
        ("决策", {0: "决策支援"}),
        ("支援", {0: "决策支援", 1: "支援系统"}),
        ("系统", {0: "系统", 1: "支援系统"}),
        ("好", {}),
    ]
