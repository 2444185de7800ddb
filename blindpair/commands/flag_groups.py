"""Lets commands share a group of flags, which Typer has no means for."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from blindpair.commands.output import protect_inputs

Command = Callable[..., None]


def with_flags(group: Callable[..., Any]) -> Callable[[Command], Command]:
    """The command gains the group's parameters, and gets its result as the first argument."""
    theirs = inspect.signature(group).parameters

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            protect_inputs(given)
            command(group(**{name: given.pop(name) for name in theirs}), **given)

        _, *own = inspect.signature(command).parameters.values()
        every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *theirs.values())]
        run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in every}
        return run

    return decorate
