"""The page's order to have a language model name the regions. The key lives only as long as that work."""

from typing import TYPE_CHECKING

from citu import Project, Selection
from citu.model.errors import UserError
from citu.model.languages import Language
from citu.model.messages import Message
from citu.ui.answers import Arguments
from citu.ui.tasks import Task

if TYPE_CHECKING:
    from citu.naming.asking import Naming, NamingReport


class NamingDesk:
    def __init__(self) -> None:
        self._task: Task[NamingReport] | None = None

    def plan(self, project: Project, arguments: Arguments) -> object:
        naming = _naming(project, arguments)
        return {"notice": naming.notice(), "needsConsent": naming.needs_consent}

    def start(self, project: Project, arguments: Arguments) -> None:
        """Start the work. Consent is the very notice that the user was shown, so it covers nothing else."""
        if self._task and not self._task.is_done():
            raise UserError("naming.running")
        naming = _naming(project, arguments)
        language: Language = "zh" if arguments["language"] == "zh" else "en"

        def consent(notice: Message) -> bool:
            return bool(arguments.get("agreed") == notice.worded(language, in_app=True))

        self._task = Task(lambda progress: naming.ask(consent=consent, language=language, progress=progress))

    def watch(self, _: Project, __: Arguments) -> object:
        """Tell how far the work is. Its outcome is told once."""
        if (task := self._task) is None:
            return None
        if not task.is_done():
            return {"share": task.share}
        self._task = None
        report = task.result()
        return report and {"outcome": report.message()}

    def cancel(self, _: Project, __: Arguments) -> None:
        if task := self._task:
            task.cancel()


def _naming(project: Project, arguments: Arguments) -> "Naming":
    selection = Selection.from_url(arguments["selection"])
    return project.naming(arguments["url"], arguments["model"], selection, key=arguments.get("key"))
