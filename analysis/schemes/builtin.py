"""The schemes that come with Blindpair."""

import tomllib
from importlib import resources

from analysis.data.scheme import Scheme


def _load(name: str) -> Scheme:
    text = resources.files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return Scheme.model_validate(tomllib.loads(text))


PHENOMENA = _load("phenomena")
NEGATIVE_PHENOMENA = Scheme(
    name="9 negative phenomena",
    description="Why a hypothesis does not follow: the one aspect of the 39 phenomena that "
    "Huang, Chang and Chen had labelled blind.",
    questions=tuple(aspect for aspect in PHENOMENA.questions if aspect.key == "negative-phenomena"),
)
# Their label keys are those of the gold labels, so that answers can be scored against gold.
TWO_WAY = _load("two_way")
THREE_WAY = _load("three_way")

BUILTIN_SCHEMES = (PHENOMENA, NEGATIVE_PHENOMENA, TWO_WAY, THREE_WAY)
