"""The shape of every route: the project and a request's arguments in, something for JSON out."""

from collections.abc import Callable, Mapping
from typing import Any

from citu import Project

Arguments = Mapping[str, Any]
Answer = Callable[[Project, Arguments], object]
