"""One module for each command. Heavy imports stay inside functions so that `--help` is quick."""

import typer

app = typer.Typer(
    help="Blind annotation, translation surveys and agreement reports for entailment data sets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
experiment = typer.Typer(help="Run the papers' experiments on files.", no_args_is_help=True)
app.add_typer(experiment, name="experiment")
