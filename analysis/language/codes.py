"""The languages that can be parsed, and the ways in which people name them."""

from analysis.errors import InputError

LANGUAGE_NAMES = {
    "en": "English",
    "nl": "Dutch",
    "zh-hans": "Simplified Chinese",
    "zh-hant": "Traditional Chinese",
}
_ALIASES = {
    "eng": "en",
    "english": "en",
    "nld": "nl",
    "dutch": "nl",
    "zho": "zh",
    "cmn": "zh",
    "chinese": "zh",
}
_TRADITIONAL_TAGS = {"hant", "tw", "hk", "mo"}


def known_language(code: str) -> str | None:
    """The key in LANGUAGE_NAMES that a language tag stands for, if any.

    >>> [known_language(code) for code in ("EN_gb", "zh", "zh-TW", "fr")]
    ['en', 'zh-hans', 'zh-hant', None]
    """
    first, *tags = code.strip().lower().replace("_", "-").split("-")
    base = _ALIASES.get(first, first)
    if base == "zh":
        return "zh-hant" if _TRADITIONAL_TAGS & set(tags) and "hans" not in tags else "zh-hans"
    return base if base in LANGUAGE_NAMES else None


def supported_language(code: str) -> str:
    if language := known_language(code):
        return language
    raise InputError(
        f"There is no parser or wordnet for the language “{code}”.",
        "The supported languages are English (en), Dutch (nl) and Chinese (zh, zh-hant).",
    )


def is_chinese(language: str) -> bool:
    return language.startswith("zh")
