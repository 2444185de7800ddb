import pytest

from tests.command import blindpair

LABELS = "item,annotator,label\n1,ann,yes\n1,bo,yes\n2,ann,no\n2,bo,yes\n"
PAIRS = "id,text,hypothesis\n1,It rains.,It is wet.\n"


@pytest.mark.parametrize(
    ("command", "content"), [("agreement", LABELS), ("consensus", LABELS), ("convert", PAIRS)]
)
def test_an_output_replaces_no_input_and_has_the_format_of_its_name(tmp_path, command, content):
    source = tmp_path / "in.csv"
    source.write_text(content)
    refused = blindpair(command, source, "-o", source)
    assert (refused.returncode, source.read_text()) == (1, content)
    assert "is an input" in refused.stderr
    assert blindpair(command, source, "-o", tmp_path / "out.docx").returncode == 1
    assert not (tmp_path / "out.docx").exists()
    (tmp_path / "out.csv").write_text("old")
    assert blindpair(command, source, "-o", tmp_path / "out.csv").returncode == 0
    assert "," in (tmp_path / "out.csv").read_text()
