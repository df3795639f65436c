"""What the page polls: whether there is a map, what is running, and what is left undone."""

from citu import CrawlSettings, MapLostError, Project, jobs
from citu.model.messages import Message
from citu.ui.answers import Arguments

_DOUBTS = "crawl.held_host", "crawl.held_page", "crawl.advice_stand_in"


def state(project: Project, _: Arguments) -> object:
    # The job is read first: once it is seen to be over, its map is certain to be seen too.
    job = jobs.latest(project)
    try:
        atlas, lost = project.atlas(), False
    except MapLostError:
        atlas, lost = None, True
    status = project.status() if project.exists else None
    notes = status.unfinished if status else ()
    return {
        "name": project.name,
        "build": atlas and atlas.build,
        "lost": lost,
        "drifted": atlas is not None and atlas.drifted,
        "corrections": atlas and {"unplaced": list(atlas.problems()), "needsBuild": atlas.needs_build},
        "job": job and vars(job),
        "documents": status.documents if status else 0,
        "themes": list(project.themes.queries().items()) if status else [],
        "waiting": status.waiting if status else 0,
        "sourced": project.sources.any(),
        # Before the first map, the start screen offers to map the stored documents.
        "unfinished": [
            {"text": note, "step": _next_step(note)} for note in notes if atlas or note.code != "map.unmapped"
        ],
        "maxPages": CrawlSettings().max_pages,
        "firstMapAt": jobs.FIRST_MAP_AT,
    }


def _next_step(note: Message) -> str:
    if note.code.startswith("map."):
        return "rebuild"
    cause = note.arguments.get("cause")
    is_doubted = (cause if isinstance(cause, Message) else note).code in _DOUBTS
    return "accept" if is_doubted else "sources"
