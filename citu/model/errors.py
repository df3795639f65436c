"""The one error that users are meant to read."""

import errno

from citu.model.messages import Message, catalogue


class UserError(Exception):
    """Something the user can put right. Its message is one line that names the cause and the remedy."""

    def __init__(self, code: str | Message, /, **arguments: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)
        super().__init__(self.message)


class MapLostError(UserError):
    """The project has a map, but its files are damaged or gone. A build brings it back as it was."""


def cause_of(error: OSError) -> str:
    """Say what the system refused. Its own words are mostly English, so the catalogue has the common ones."""
    name = errno.errorcode.get(error.errno or 0, "").lower()
    return Message(f"system.{name}") if name in catalogue("system") else error.strerror or str(error)
