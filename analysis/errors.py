"""The one error that users are meant to read."""

import re


class InputError(ValueError):
    """A refusal that names the file, the place, the cause and the remedy.

    >>> str(InputError("The text is empty.", "Fill it in.", file="a.csv", place="line 3"))
    'a.csv, line 3: The text is empty. Fill it in.'
    """

    def __init__(self, cause: str, remedy: str = "", *, file: str = "", place: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy
        self.file = file
        self.place = place

    def without_flags(self) -> str:
        """For the browser, where a remedy's command-line flags would mislead."""
        remedy = re.sub(r" \(--[^)]*\)", "", self.remedy)
        return str(InputError(self.cause, remedy, file=self.file, place=self.place))

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        message = f"{self.cause} {self.remedy}".strip()
        return f"{where}: {message}" if where else message
