"""A report in parts, for writing a paper: the LaTeX source, and each figure and table alone."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from analysis.reports import csv_file, latex_file
from analysis.reports.document import Report
from analysis.reports.outline import exhibits
from analysis.reports.typesetting import figure_file


def render(report: Report) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("report.tex", latex_file.render(report))
        for exhibit in exhibits(report):
            archive.writestr(f"tables/{exhibit.file_stem}.csv", csv_file.table_csv(exhibit.table))
            if exhibit.drawing:
                archive.writestr(f"figures/{exhibit.file_stem}.svg", figure_file(exhibit, "svg"))
                archive.writestr(f"figures/{exhibit.file_stem}.pdf", figure_file(exhibit, "pdf"))
    return content.getvalue()
