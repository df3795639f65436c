"""The map as a Streamlit component."""

import hashlib
from functools import cache
from pathlib import Path

import streamlit as st

from citu import Project, Selection, UserError
from citu.ui import guard, secret
from citu.ui.hosting import port_of

_HERE = Path(__file__).parent
_BRIDGE, _ICON = ((_HERE / name).read_text(encoding="utf-8") for name in ("bridge.js", "icon.svg"))


def show_map(project: Project, *, height: int = 720, key: str = "") -> Selection:
    """Show the project's map, and give what is selected on it: the query, the filters and the open region.

    The script reruns when that changes, or the map does. For a browser that has not opened the address which
    citu prints, the script ends here, so call this before showing anything of the project.
    `height` is in pixels. `key` tells several maps of one project apart.
    """
    port = port_of(project)
    if port is None:  # citu's own app, in which the map fills the window
        st.set_page_config(page_title="词图 citu", page_icon=_ICON, layout="wide")
    elif reason := guard.refusal(st.context.headers, st.context.cookies):
        _invite_once(port)
        st.html(guard.in_both_languages(reason))
        st.stop()
    name = "citu-" + hashlib.sha256(ascii((project.folder.resolve(), key)).encode()).hexdigest()[:16]
    build = _build_of(project)
    data = {"name": name, "port": port, "height": height, "build": build}
    component = st.components.v2.component("citu", js=_BRIDGE, isolate_styles=False)
    state = component(key=name, data=data, on_shown_change=lambda: None)
    if build is None:  # the map says what is wrong with the project, or is being rebuilt
        st.stop()
    try:
        return Selection.from_url((state.get("shown") or {}).get("selection", ""))
    except UserError:  # the map says what is wrong with the query, and no table should pretend to answer it
        st.stop()


def _build_of(project: Project) -> str | None:
    """Name the map that this run of the script sees: "" if there is none yet, and None if it cannot be read."""
    try:
        atlas = Project(project.folder, rebuilds=False).atlas()
    except UserError:
        return None
    return atlas.build if atlas else ""


@cache
def _invite_once(port: int) -> None:
    secret.invite(port, open_browser=not st.get_option("server.headless"))
