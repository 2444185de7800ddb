"""Where models and wordnets are kept, and whether a language has them. Nothing here loads one."""

import hashlib
import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from analysis.errors import InputError
from analysis.language.codes import LANGUAGE_NAMES, is_chinese, supported_language
from analysis.language.wordnet_files import wordnet_files

PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
NLP_LIBRARIES = ("stanza", "wn")
_NLP_MODULES = (*NLP_LIBRARIES, "cn2an", "opencc", "rapidfuzz", "text_to_num")


@dataclass(frozen=True)
class Resources:
    stanza_dir: Path
    wordnet_dir: Path
    cache_dir: Path


@dataclass(frozen=True)
class StanzaModel:
    """`language` differs from the text's where only the other Chinese script is installed."""

    language: str
    files: tuple[Path, ...]

    @property
    def description(self) -> str:
        parsers = ", ".join(file.stem for file in self.files if file.parent.name == "depparse")
        return f"Stanza {self.language} ({parsers})"


def check_ready(language: str, resources: Resources) -> str:
    """Return the language's code, or refuse with the command that would make it ready."""
    language = supported_language(language)
    check_nlp_extra()
    stanza_model(language, resources)
    check_wordnets(language, resources)
    return language


def check_nlp_extra() -> None:
    if not all(map(importlib.util.find_spec, _NLP_MODULES)):
        raise InputError(
            "The language tools are not installed.", 'Run: pip install "blindpair[nlp]"'
        )


def stanza_model(language: str, resources: Resources) -> StanzaModel:
    candidates = (language, "zh-hans", "zh-hant") if is_chinese(language) else (language,)
    if (resources.stanza_dir / "resources.json").is_file():
        for candidate in candidates:
            files = tuple(sorted((resources.stanza_dir / candidate).glob("*/*.pt")))
            if {file.parent.name for file in files} >= set(PROCESSORS):
                return StanzaModel(candidate, files)
    raise _missing(f"The Stanza models for {LANGUAGE_NAMES[language]} are", language)


def check_wordnets(language: str, resources: Resources) -> None:
    """Every language needs the English wordnet too, for its antonyms and hypernyms."""
    for needed in (language, "en"):
        if not wordnet_files(resources.wordnet_dir, needed):
            raise _missing(f"The {LANGUAGE_NAMES[needed]} wordnet is", language)


def signature(files: Iterable[Path], *labels: str) -> str:
    """Changes when one of the files does, without reading hundreds of megabytes."""
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((stamps, labels)).encode()).hexdigest()[:32]


def _missing(subject: str, language: str) -> InputError:
    return InputError(f"{subject} not installed.", f"Run: blindpair models download {language}")
