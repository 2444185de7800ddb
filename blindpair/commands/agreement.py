"""`blindpair agreement`."""

from typing import TYPE_CHECKING, Annotated

import typer

from blindpair.commands import app, options, output
from blindpair.commands.flag_groups import with_flags
from blindpair.commands.label_flags import read_label_files

if TYPE_CHECKING:
    from analysis.data.labelled import LabelledData


@app.command()
@with_flags(read_label_files)
def agreement(
    data: "LabelledData",
    by: Annotated[str | None, typer.Option(metavar="A,B", help="Attributes to break down.")] = None,
    min_overlap: Annotated[int, typer.Option(min=1, help="Items that two must share.")] = 10,
    pseudonymise: Annotated[bool, typer.Option("--pseudonymise", help="Hide names.")] = False,
    outputs: output.OutputOption = None,
    as_json: output.JsonOption = False,
) -> None:
    """Measure how well annotators agree, from files of labels."""
    from analysis.agreement.report.building import AgreementOptions, agreement_report

    chosen = AgreementOptions(by=options.names(by) if by else None, least_overlap=min_overlap)
    if as_json or pseudonymise:
        options.warn(data.notes)
    with output.progress_bar() as progress:
        report = agreement_report(data.pseudonymised() if pseudonymise else data, chosen, progress)
    output.deliver(report, outputs, as_json)
