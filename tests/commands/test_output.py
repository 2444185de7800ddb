import json

import pytest
import typer
from typer.testing import CliRunner

from analysis.errors import InputError
from blindpair.commands.output import JsonOption, OutputOption, deliver, progress_bar
from tests.analysis.reports.samples import full_report


def run(*arguments):
    app, started = typer.Typer(), []

    @app.command()
    def command(output: OutputOption = None, as_json: JsonOption = False):
        with progress_bar() as progress:
            started.append(True)
            progress(0.5, "Half")
        deliver(full_report(), output, as_json)

    return CliRunner().invoke(app, list(map(str, arguments))), bool(started)


def test_results_go_to_standard_output_and_warnings_to_standard_error():
    result, _ = run()
    assert "0.7282 [0.6570, 0.7816]" in result.stdout
    assert "mislead" not in result.stdout
    assert result.stderr == "Warning: One label is rare, so κ may mislead.\n"


def test_json_is_all_that_is_printed_while_files_are_written(tmp_path):
    result, _ = run("--json", "-o", tmp_path / "a.PDF", "-o", tmp_path / "a.json")
    assert json.loads(result.stdout)["questions"] == [{"name": "label"}]
    assert (tmp_path / "a.json").read_bytes() == result.stdout_bytes
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.docx", "A report cannot be written as .docx."),
        ("a", "The name has no ending."),
        ("absent/a.pdf", "Its folder does not exist."),
    ],
)
def test_a_bad_output_name_is_refused_before_the_work_starts(tmp_path, name, cause):
    result, started = run("-o", tmp_path / name)
    assert isinstance(result.exception, InputError)
    assert (result.exception.cause, started, list(tmp_path.iterdir())) == (cause, False, [])
