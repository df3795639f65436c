"""The server's side of the page for the blind experiment."""

import threading
import traceback
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import count, pairwise

from citu import Project
from citu.experiment import Experiment, Trial
from citu.marking import mark
from citu.model.errors import UserError
from citu.ui.answers import Arguments


class TrialDesk:
    """Runs the methods in a thread, so that no request waits for them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawing: threading.Thread | None = None
        self._share = 0.0
        self._failed = False

    def trial(self, project: Project, _: Arguments) -> object:
        experiment = Experiment(project)
        if not experiment.is_drawn():
            self._keep_drawing(experiment)
            return {"waiting": True, "share": self._share}
        trial = experiment.trial()
        return {"waiting": False, "trial": trial and _payload(trial), **asdict(experiment.results())}

    def judge(self, project: Project, arguments: Arguments) -> None:
        Experiment(project).judge(arguments["number"], arguments["verdicts"], final=bool(arguments["final"]))

    def _keep_drawing(self, experiment: Experiment) -> None:
        with self._lock:
            if self._drawing and self._drawing.is_alive():
                return
            if self._failed:
                self._failed = False
                raise UserError("The methods failed; citu's terminal has the details. Reload to try again.")
            self._share = 0.0
            self._drawing = threading.Thread(target=self._draw, args=[experiment], daemon=True)
            self._drawing.start()

    def _draw(self, experiment: Experiment) -> None:
        try:
            experiment.draw(lambda _, share: setattr(self, "_share", share))
        except Exception:
            traceback.print_exc()
            self._failed = True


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
