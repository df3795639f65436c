"""Answer the page with JSON in which every message is worded in the page's language."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from citu.model.messages import Message

LANGUAGE_HEADER = "Citu-Language"
"""The page names its language in this header, as the user may have chosen another than the browser's."""

_UNWORDED = {str, int, float, bool, type(None)}


def reply(request: Request, payload: object, status: int = 200) -> Response:
    """Send dicts, lists and tuples of plain values. An error is `{"error": message}` with status 400."""
    is_chinese = request.headers.get(LANGUAGE_HEADER) == "zh"
    # A message is its English wording already.
    return JSONResponse(_in_chinese(payload) if is_chinese else payload, status)


def _in_chinese(value: object) -> object:
    if isinstance(value, Message):
        return value.worded("zh")
    if isinstance(value, dict):
        return {key: _in_chinese(item) for key, item in value.items()}
    # The test of types runs at C's speed, which spares a call for each of a map's 30,000 dots.
    if isinstance(value, list | tuple) and not _UNWORDED.issuperset(map(type, value)):
        return [_in_chinese(item) for item in value]
    return value
