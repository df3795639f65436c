"""The one error that users are meant to read."""

from citu.model.messages import Message


class UserError(Exception):
    """Something the user can put right. Its message is one line that names the cause and the remedy."""

    def __init__(self, code: str | Message, /, **arguments: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)
        super().__init__(self.message)


class MapLostError(UserError):
    """The project has a map, but its files are damaged or gone. A build brings it back as it was."""
