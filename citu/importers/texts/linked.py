"""Read a file that a site served, in a crawl or in a web archive."""

from citu.importers.files.file import File
from citu.importers.files.problems import Problem, Refusal
from citu.importers.texts.ofd import read_ofd
from citu.importers.texts.pages import read_mhtml
from citu.importers.texts.pdf import read_pdf
from citu.importers.texts.word import read_word
from citu.model.document import Document


def read_linked(data: bytes, suffix: str, name: str) -> Document | Problem:
    """Read it as `citu add` would. The suffix is the one that its bytes call for."""
    reader = {".ofd": read_ofd, ".mhtml": read_mhtml}.get(suffix, read_word)
    try:
        item = next(read_pdf(data, name) if suffix == ".pdf" else reader(File(name + suffix, data)))
    except Refusal as refusal:
        return refusal.problem
    assert not isinstance(item, File)
    return item
