"""The option shared by the commands that work on an installation."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(file_okay=False, help="Where the database is kept. By default, your data folder."),
]
