"""Where this installation keeps models, wordnets and parses."""

import os
from pathlib import Path

import platformdirs

from analysis.language.resources import Resources


def language_resources() -> Resources:
    models = platformdirs.user_data_path("blindpair-models")
    return Resources(
        stanza_dir=_folder("BLINDPAIR_STANZA_DIR", models / "stanza"),
        wordnet_dir=_folder("BLINDPAIR_WORDNET_DIR", models / "wordnets"),
        cache_dir=_folder("BLINDPAIR_CACHE_DIR", platformdirs.user_cache_path("blindpair")),
    )


def _folder(setting: str, default: Path) -> Path:
    return Path(os.environ.get(setting) or default).expanduser().absolute()
