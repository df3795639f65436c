"""Work out what the first clicks on a map need, while the user is still looking at it."""

from citu import Project
from citu.model.settings import Progress
from citu.store.watching import watched
from citu.ui.answers import Arguments
from citu.ui.tasks import Task


class MapDesk:
    def __init__(self) -> None:
        self._task: Task[None] | None = None

    def prepare(self, project: Project, _: Arguments) -> None:
        """Begin with the map that the page has just got, in place of any earlier one."""

        def work(progress: Progress) -> None:
            with watched(progress):
                if atlas := project.atlas():
                    project.views.leading_values()
                    for region in sorted(atlas.children(), key=lambda region: -region.size):
                        project.summary(region.id)

        if self._task:
            self._task.cancel()
        self._task = Task(work)
