"""`--help`, worded from catalogue/help.toml. Cyclopts' own page has English headings.

A command's entry is `[COMMAND]` or `[COMMAND_SUBCOMMAND]`, and a group's is `[group_GROUP]`. An option's is
`[GROUP_OPTION]` if it is in a group and `[COMMAND_OPTION]` if not, or else `[option_OPTION]`, which all commands share.
"""

from collections import defaultdict
from collections.abc import Iterable

from cyclopts import App, Argument

from citu.cli.terminal import worded
from citu.model.messages import Message, catalogue

Sections = dict[str, list[tuple[str, str]]]
"""A group's name → its rows, each of what is typed and what that does."""


class CommandLine(App):
    def help_print(self, tokens: str | Iterable[str] | None = None, *, console: object = None) -> None:
        chain, apps, _ = self.parse_commands(tokens)
        names = [name for name in chain if not name.startswith("-")]
        app = apps[len(names)]
        arguments = (
            [one for one in app.assemble_argument_collection() if one.show] if app.default_command else []
        )
        sections = _options("_".join(names), arguments)
        sections["commands"] += [(one, _text(*names, one)) for one in app if not one.startswith("-")]
        if not names:
            sections["options"] += [
                ("--help, -h", _text("option_help")),
                ("--version", _text("option_version")),
            ]
        words = [worded(Message("terminal.help_command"))] if sections["commands"] else []
        words += [_typed(one) for one in arguments if _is_positional(one)]
        usage = Message("terminal.help_usage", command=" ".join([*names, *words]))
        _print_page(usage, _text(*names or ["citu"]), sections)


def _options(command: str, arguments: list[Argument]) -> Sections:
    sections: Sections = defaultdict(list, commands=[], arguments=[], options=[])
    for argument in arguments:
        # Cyclopts capitalises the names of the groups that it makes itself.
        group = next((one.name for one in argument.parameter.group if one.name.islower()), None)  # type: ignore[union-attr]
        name = argument.name.lstrip("-").lower()
        own = f"{group or command}_{name}"
        text = _text(own if own.replace("-", "_") in catalogue("help") else f"option_{name}")
        if choices := argument.get_choices():
            text = worded(Message("terminal.help_with_choices", text=text, choices=choices))
        if argument.parameter.show_default:
            text = worded(
                Message("terminal.help_with_default", text=text, default=str(argument.field_info.default))
            )
        section = group or ("arguments" if _is_positional(argument) else "options")
        sections[section].append((_typed(argument), text))
    return sections


def _is_positional(argument: Argument) -> bool:
    return argument.is_positional_only() or argument.is_var_positional()


def _typed(argument: Argument) -> str:
    if _is_positional(argument):
        return argument.name.upper() + ("..." if argument.token_count()[1] else "")
    names = ", ".join(argument.names)
    is_switch = argument.hint in (bool, bool | None)
    return names if is_switch else f"{names} {worded(Message('terminal.help_value'))}"


def _text(*names: str) -> str:
    return worded(Message(f"help.{'_'.join(names).replace('-', '_')}"))


def _print_page(usage: Message, summary: str, sections: Sections) -> None:
    from rich.console import Console  # slow to load
    from rich.padding import Padding
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False)
    console.print(worded(usage), summary, sep="\n\n")
    for group, rows in sections.items():
        if rows:
            table = Table.grid(padding=(0, 2))
            table.add_column(style="cyan", max_width=24)
            table.add_column(overflow="fold")
            for row in rows:
                table.add_row(*row)
            console.print(f"\n{_text('group', group)}", style="bold")
            console.print(Padding.indent(table, 2))
