"""The Streamlit page: one component that fills the window."""

from pathlib import Path

import streamlit as st

_HERE = Path(__file__).parent


def show_page() -> None:
    st.set_page_config(page_title="词图 citu", page_icon=_read("icon.svg"), layout="wide")
    component = st.components.v2.component(
        "citu", js=_read("bridge.js"), css=_read("bridge.css"), isolate_styles=False
    )
    component(key="citu")


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")
