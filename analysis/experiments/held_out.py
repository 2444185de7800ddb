"""Which of a data set's own splits train, and which one tests."""

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from analysis.data.ratings import Codes
from analysis.errors import InputError

_TEST_NAMES = ("test", "dev", "validation", "valid", "val")


class SplitOptions(BaseModel):
    """With no `test_split` the splits' names decide. With no `train_splits`, all others train."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    cross_validate: bool = False
    test_split: str | None = Field(default=None, max_length=100)
    train_splits: list[str] = Field(default=[], max_length=100)
    seed: int = Field(default=0, ge=0, lt=2**31)


def held_out_rows(splits: np.ndarray, options: SplitOptions) -> tuple[Codes, Codes] | None:
    """The training and test rows, or None for cross-validation."""
    present = sorted(set(splits.tolist()))
    for name in (options.test_split, *options.train_splits):
        if name is not None and name not in present:
            listed = ", ".join(f"“{split}”" for split in present[:10])
            raise InputError(
                f"No usable pair is in the split “{name}”.",
                f"Those with a gold label are in {listed}.",
            )
    if options.cross_validate:
        return None
    test = options.test_split
    if test is None and len(present) > 1:
        free = set(present) - set(options.train_splits)
        test = next((name for name in _TEST_NAMES if name in free), None)
    if test is None:
        if options.train_splits:
            raise InputError("No split is named to test on.", "Name one, or cross-validate.")
        return None
    train = options.train_splits or [name for name in present if name != test]
    if test in train or not train:
        raise InputError(
            f"The split “{test}” cannot both train and test.",
            "Train on another split, or cross-validate.",
        )
    return np.flatnonzero(np.isin(splits, train)), np.flatnonzero(splits == test)
