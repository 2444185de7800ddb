from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from analysis.reports.document import Report


@dataclass(frozen=True)
class Output:
    """What a handler made. The runner stores all of it in one transaction, or none of it.

    A handler may be run again after a crash, so writes that users would see belong in `commit`,
    which runs once, in that transaction. What it returns is added to `outcome`.
    """

    report: Report | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    outcome: dict[str, Any] = field(default_factory=dict)
    # The job adds to its own input, which must not make its result stale.
    changes_input: bool = False
    commit: Callable[[], dict[str, Any] | None] | None = None
