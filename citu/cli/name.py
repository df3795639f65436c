"""The command that has a language model name the regions."""

import sys
from getpass import getpass

from citu.cli.options import FilterOptions, Folder
from citu.cli.terminal import plain, progress_bar, tell, worded
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.views import MODEL_MARK
from citu.project import DEFAULT_FOLDER, Project


def name(
    *,
    url: str,
    model: str,
    send_texts: bool = False,
    ask_key: bool = False,
    timeout: float | None = None,
    query: str = "",
    filters: FilterOptions | None = None,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """Have a language model name the regions and sum them up."""
    project, selection = Project(folder), (filters or FilterOptions()).selection(query)
    key = _typed_key() if ask_key else None
    naming = project.naming(url, model, selection, key=key, timeout=timeout)
    tell(naming.notice())
    consent = send_texts or (naming.needs_consent and _agrees())
    with progress_bar() as progress:
        report = naming.ask(consent=consent, progress=progress)
    for region in project.mapped().regions_with(list(report.named)):
        print(
            "\t".join(
                map(plain, (str(region.id), region.label, f"{MODEL_MARK} {report.named[region.id].summary}"))
            )
        )
    tell(report.message())
    return int(report.problem is not None)


def _typed_key() -> str:
    if not _has_terminal():
        raise UserError("naming.no_terminal_for_key")
    return getpass(f"{worded(Message('naming.key_prompt'))} ")


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _agrees() -> bool:
    if not _has_terminal():
        raise UserError("naming.no_terminal")
    print(worded(Message("naming.confirm")), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes", "是")
