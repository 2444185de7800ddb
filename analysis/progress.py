"""How long computations report progress, and so how they are cancelled."""

from collections.abc import Callable

# Takes the fraction done and the current step. It may raise, which stops the work.
Progress = Callable[[float, str], None]


def silent(fraction: float, step: str) -> None:
    """Report to nobody."""


def portion(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """Map a sub-task's 0 to 1 onto `start` to `end` of the whole, under its `name`."""
    prefix = f"{name}: " if name else ""
    return lambda fraction, step: progress(start + fraction * (end - start), prefix + step)
