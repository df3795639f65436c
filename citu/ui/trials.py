"""The server's side of the page for the blind experiment."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import count, pairwise

from citu import Project
from citu.atlas.text.marking import mark
from citu.experiment import Experiment, Trial
from citu.ui.answers import Arguments
from citu.ui.tasks import Task


class TrialDesk:
    """Runs the methods in a thread, so that no request waits for them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawing: Task[None] | None = None

    def trial(self, project: Project, _: Arguments) -> object:
        experiment = Experiment(project)
        with self._lock:
            if (drawing := self._drawing) and drawing.is_done():
                self._drawing = None
                drawing.result()  # a failure is told once, and the next visit tries again
            if not experiment.is_drawn():
                self._drawing = self._drawing or Task(experiment.draw)
                return {"waiting": True, "share": self._drawing.share}
        trial = experiment.trial()
        return {"waiting": False, "trial": trial and _payload(trial), **asdict(experiment.results())}

    def judge(self, project: Project, arguments: Arguments) -> None:
        Experiment(project).judge(arguments["number"], arguments["verdicts"], final=bool(arguments["final"]))


def _payload(trial: Trial) -> dict[str, object]:
    return {
        "number": trial.number,
        "phrases": trial.phrases,
        "verdicts": trial.verdicts,
        "lines": [underline(line, trial.phrases) for line in trial.text.split("\n")],
    }


def underline(text: str, phrases: Sequence[str]) -> list[dict[str, object]]:
    """Cut the text wherever a phrase starts or ends. Phrases that overlap get lanes one below the other."""
    spans = []
    for phrase in phrases:
        end = 0
        for passage in mark(text, [phrase]):
            start, end = end, end + len(passage.text)
            if passage.phrase:
                spans.append((start, end, phrase))
    lanes: defaultdict[int, dict[int, tuple[int, int, str]]] = defaultdict(dict)
    for start, end, phrase in sorted(spans):
        lane = next(lane for lane in count() if lane not in lanes[start])
        for position in range(start, end):
            lanes[position][lane] = start, end, phrase
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span[:2])})
    return [
        {
            "text": text[left:right],
            "under": [
                {"phrase": phrase, "lane": lane, "starts": start == left, "ends": end == right}
                for lane, (start, end, phrase) in sorted(lanes[left].items())
            ],
        }
        for left, right in pairwise(cuts)
    ]
