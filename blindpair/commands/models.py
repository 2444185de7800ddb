"""`blindpair models`: the parsers and wordnets that the experiments need."""

from typing import Annotated

import typer

from blindpair.commands import app

models = typer.Typer(help="Manage the language models of the experiments.", no_args_is_help=True)
app.add_typer(models, name="models")


@models.command()
def download(language: Annotated[str, typer.Argument(help="en, nl, zh or zh-hant.")]) -> None:
    """Fetch the official Stanza models and wordnets for a language."""
    from analysis.language.codes import LANGUAGE_NAMES
    from analysis.language.download import download_language
    from analysis.language.resources import check_ready
    from blindpair.language_folders import language_resources

    resources = language_resources()
    download_language(language, resources)
    typer.echo(f"{LANGUAGE_NAMES[check_ready(language, resources)]} is ready.")
