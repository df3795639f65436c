"""The commands that find key phrases without making a map."""

from collections.abc import Sequence
from pathlib import Path

from citu.cli.add import tell_problems
from citu.cli.options import Folder, OngChenOptions, PhraseOptions, ReadOptions
from citu.cli.paths import matching_paths
from citu.cli.terminal import plain, progress_bar, tell, waiting
from citu.experiment import evaluation
from citu.importers import read
from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.settings import unmatched
from citu.project import DEFAULT_FOLDER, Project
from extraction.folding import fold
from extraction.settings import ExtractionSettings
from extraction.users_lists import kept_words


def phrases(
    *files: Path,
    options: PhraseOptions | None = None,
    switches: OngChenOptions | None = None,
    reading: ReadOptions | None = None,
    why: bool = False,
    folder: Folder = DEFAULT_FOLDER,
) -> int:
    """List the key phrases of files, best first. Needs no project."""
    problems: list[str] = []
    settings = _settings(options or PhraseOptions(), switches or OngChenOptions(), problems)
    texts = [document.full_text for document in _documents(files, folder, problems, reading)]
    with progress_bar() as progress:
        progress(Message("build.finding_phrases"), 0.1)
        from extraction.corpus import Corpus  # numba is slow to load
        from extraction.methods import extract

        found = extract(Corpus(texts), settings).phrases
    print("phrase\tfrequency\tdocuments\tscore" + ("\tmi\tsig\tmethods" if why else ""))
    for phrase in sorted(found, key=lambda phrase: (-phrase.score, -phrase.frequency, phrase.text)):
        cells = [plain(phrase.text), str(phrase.frequency), str(phrase.documents), f"{phrase.score:.3f}"]
        if why:
            cells += ["" if value is None else f"{value:.3f}" for value in (phrase.mi, phrase.sig)]
            cells.append(",".join(phrase.methods))
        print("\t".join(cells))
    if note := unmatched(settings.keep, {fold(phrase.text) for phrase in found}):
        tell(note)
    if not found:
        tell(Message("terminal.no_phrases"))
    return 1 if problems else 0


def evaluate(*files: Path, reading: ReadOptions | None = None, folder: Folder = DEFAULT_FOLDER) -> int:
    """Compare each method's five best phrases with the keywords that the documents carry."""
    problems: list[str] = []
    given = _documents(files, folder, problems, reading)
    with progress_bar() as progress:
        results = evaluation.evaluate(given, progress)
    print("method\tprecision\trecall\tf1")
    for method, figures in results.items():
        print(f"{method}\t{figures.precision:.3f}\t{figures.recall:.3f}\t{figures.f1:.3f}")
    return 1 if problems else 0


def _settings(options: PhraseOptions, switches: OngChenOptions, problems: list[str]) -> ExtractionSettings:
    if switches != OngChenOptions() and options.method != "ong-chen":
        raise UserError("terminal.ong_chen_only")
    if switches.general and switches.no_filters:
        raise UserError("terminal.general_unused")
    general = _read(switches.general, problems) if switches.general else []
    given = options.given()
    given["keep"] = kept_words(given.get("keep", ()))
    return ExtractionSettings(
        **given,
        stop_list=not switches.no_stop_words,
        metric=switches.mi,
        filters=not switches.no_filters,
        general_texts=[document.full_text for document in general],
    )


def _documents(
    files: Sequence[Path], folder: Path, problems: list[str], reading: ReadOptions | None
) -> list[Document]:
    if files:
        return _read(files, problems, reading)
    if (project := Project(folder)).exists and (stored := list(project.documents())):
        return stored
    raise UserError("terminal.no_documents", folder=folder)


def _read(paths: Sequence[Path], problems: list[str], reading: ReadOptions | None = None) -> list[Document]:
    with waiting():
        found, left_out = read(matching_paths(paths), (reading or ReadOptions()).settings())
    if not found:
        raise (
            UserError("terminal.unreadable", cause=left_out[0])
            if left_out
            else UserError("terminal.empty_files")
        )
    tell_problems(left_out)
    problems += left_out
    return found
