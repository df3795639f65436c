"""Answer the page with JSON in which every message is worded for the app, in the page's language."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from citu.model.languages import Language
from citu.model.messages import Message

LANGUAGE_HEADER = "Citu-Language"
"""The page names its language in this header, as the user may have chosen another than the browser's."""

_UNWORDED = {str, int, float, bool, type(None)}


def reply(request: Request, payload: object, status: int = 200) -> Response:
    """Send dicts, lists and tuples of plain values. An error is `{"error": message}` with status 400."""
    return JSONResponse(_worded(payload, language_of(request)), status)


def language_of(request: Request) -> Language:
    return "zh" if request.headers.get(LANGUAGE_HEADER) == "zh" else "en"


def _worded(value: object, language: Language) -> object:
    if isinstance(value, Message):
        return value.worded(language, in_app=True)
    if isinstance(value, dict):
        return {key: _worded(item, language) for key, item in value.items()}
    # The test of types runs at C's speed, which spares a call for each of a map's 30,000 dots.
    if isinstance(value, list | tuple) and not _UNWORDED.issuperset(map(type, value)):
        return [_worded(item, language) for item in value]
    return value
