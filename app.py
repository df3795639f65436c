"""`streamlit run app.py` serves the project in ./citu-project, or in the folder that CITU_PROJECT names."""

import os

import streamlit as st

from citu import Project
from citu.ui.component import show_map
from citu.ui.hosting import hosting

project = Project(os.environ.get("CITU_PROJECT", "citu-project"))


def page() -> None:
    show_map(project)


app = st.App(page, **hosting(project))
