"""Read the lists of words in `lists/`. This loads no numba, so the app may ask too."""

from functools import cache
from importlib.resources import files


@cache
def word_list(name: str) -> tuple[str, ...]:
    lines = (files("extraction.text") / "lists" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(word for line in lines if not line.startswith("#") for word in line.split())
