"""A project whose texts and names would be code, or break a file, if an export were careless."""

import shutil

from citu import Project
from citu.model.document import Document
from citu.store import database, documents

MARKUP = "</script><script>window.ran=1</script><img src=x onerror=window.ran=1><!-- $title $x^2$ &amp;"
NAME = "<b>熊猫</b> & $x^2$"
FORMULAS = ["=1+1", "+1+1", "-2+3", "@SUM(1)", "\t=1+1", "{=1+1}", "<r><t>&</r>", "_x0041_"]
CONTROLS = "前\x00\x01\x1b[31m\x0b\ufffe后\u2028\x85末"
LONG = "长𠮷" * 20_000
MIXED = "臺灣的汽車 ＡＩ\u3000Lab，SAID 𠮷野家\x1f(C++) İ 𝐀𝐈 人工智能\ufeff晶片"


def awkward(built, folder):
    """A copy of a built project, with these documents mapped too and its first region renamed."""
    project = Project(shutil.copytree(built.folder, folder))
    reprinted = built.atlas().read(built.atlas().dots()[0].id).document
    added = [
        Document(
            MARKUP, MARKUP, "markup", "javascript:window.ran=1", columns={"=部门": "=1+1", "title": "甲"}
        ),
        Document(CONTROLS, CONTROLS, "controls", source="odd", date="2031-02"),
        Document(LONG, "很长", "long", source="odd"),
        Document(MIXED, "", "mixed", source="odd", date="2031-02-03", keywords=("汽车",), category="产业"),
        Document(reprinted.text, reprinted.title, "reprint", source="reprints", date="2032-01-01"),
        *(Document(f"第{n}个公式", title, f"formula-{n}", source="odd") for n, title in enumerate(FORMULAS)),
    ]
    with database.connect(project.folder) as connection, database.transaction(connection):
        for document in added:
            documents.put(connection, "awkward", document.id, document)
    project.corrections.rename_region(project.build().children()[0].id, NAME)
    return project
