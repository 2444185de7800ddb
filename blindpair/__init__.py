"""Blind annotation, translation surveys and agreement reports for entailment data sets."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from blindpair.notebook import AgreementReport, InputError, agreement, coefficients

__all__ = ["AgreementReport", "InputError", "agreement", "coefficients"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts quickly.
    if name in __all__:
        return getattr(importlib.import_module("blindpair.notebook"), name)
    raise AttributeError(f"module 'blindpair' has no attribute '{name}'")
