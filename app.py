"""`streamlit run app.py` serves the project in ./citu-project, or in the folder that CITU_PROJECT names."""

import os
from pathlib import Path

import streamlit as st

from citu.ui.guard import GUARD
from citu.ui.page import show_page
from citu.ui.routes import routes

folder = Path(os.environ.get("CITU_PROJECT", "citu-project"))
app = st.App(show_page, routes=routes(folder), middleware=[GUARD])
