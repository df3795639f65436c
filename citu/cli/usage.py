"""Word a mistake in a command from the catalogue. Cyclopts has only English for it."""

from collections.abc import Iterable
from difflib import get_close_matches

import cyclopts
from cyclopts import CycloptsError

from citu.model.messages import Message


def mistake(error: CycloptsError) -> Message:
    """Say what is wrong with the command, and where its help is."""
    command = " ".join(["citu", *(error.command_chain or ())])
    return Message("terminal.usage", cause=_cause(error), command=command)


def _cause(error: CycloptsError) -> Message:
    unused, argument = error.unused_tokens or [], error.argument
    match error:
        case cyclopts.UnknownCommandError(app=cyclopts.App() as app):
            return _with_guess(Message("terminal.unknown_command", given=unused[0]), unused[0], app)
        case cyclopts.UnknownOptionError(token=token, argument_collection=known):
            given = token.keyword or token.value
            names = [name for one in known if one.show for name in one.names]
            return _with_guess(Message("terminal.unknown_option", given=given), given, names)
        case cyclopts.UnusedCliTokensError():
            return Message("terminal.unused_words", given=unused)
        case cyclopts.MissingArgumentError() if argument:
            return Message("terminal.missing_value", option=argument.name)
        case cyclopts.RepeatArgumentError(token=token):
            return Message("terminal.repeated_option", option=token.keyword)
        case cyclopts.ValidationError() if argument and argument.tokens:
            return Message("terminal.bad_value", option=argument.name, given=argument.tokens[0].value)
        case cyclopts.CoercionError(token=cyclopts.Token(value=given)) if argument:
            if choices := argument.get_choices():
                return Message("terminal.not_a_choice", option=argument.name, given=given, choices=choices)
            if error.target_type is int:
                return Message("terminal.not_whole", option=argument.name, given=given)
            if error.target_type is float:
                return Message("terminal.not_a_number", option=argument.name, given=given)
            return Message("terminal.bad_value", option=argument.name, given=given)
    return Message("terminal.not_understood", given=" ".join(error.root_input_tokens or ()))


def _with_guess(cause: Message, given: str, known: Iterable[str]) -> Message:
    guesses = get_close_matches(given, known, 1)
    return Message("terminal.guess", cause=cause, guess=guesses[0]) if guesses else cause
