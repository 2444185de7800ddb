"""One spelling for every number: plain decimals, with fractions and percentages as reals."""

import re
import unicodedata
from decimal import Decimal

from analysis.language.chinese_numbers import chinese_numerals_as_digits
from analysis.language.codes import is_chinese
from analysis.language.decimals import NUMBER, spell, spell_fraction

_SCALES = {
    "en": {"hundred": 2, "thousand": 3, "million": 6, "mln": 6, "billion": 9, "bn": 9}
    | {"trillion": 12},
    "nl": {"honderd": 2, "duizend": 3, "miljoen": 6, "mln": 6, "miljard": 9, "mld": 9}
    | {"biljoen": 12},
}
_PER_CENT = {"en": "per ?cent|pct", "nl": "procent|percent|pct"}
_NUMERATORS = {
    "en": {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "seven": 7, "nine": 9},
    "nl": {"een": 1, "één": 1, "twee": 2, "drie": 3, "vier": 4, "vijf": 5, "zeven": 7, "negen": 9},
}
_DENOMINATORS = {
    "en": {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
    | {"eighth": 8, "tenth": 10},
    "nl": {"derde": 3, "kwart": 4, "vierde": 4, "vijfde": 5, "zesde": 6, "achtste": 8}
    | {"tiende": 10},
}
_HALF = {"en": r"(?<!first )(?<!second )\bhalf(?= of\b)", "nl": r"\bde helft(?= van\b)"}
_OF = {"en": " of ", "nl": " van "}
# Words that are a number less often than an article, a pronoun or a verb.
_NOT_A_NUMBER = {
    "en": re.compile(
        r"\b(?:no|the|this|that|which|any|some|every|each)[ -]one\b|\bone another\b|\bo\b", re.I
    ),
    "nl": re.compile(r"\been\b(?! (?:honderd|duizend|miljoen|miljard)\b)", re.I),
}


def normalise_numbers(text: str, language: str) -> str:
    """
    >>> normalise_numbers("Twenty-five percent of 1,200 men, or two thirds, won $3.5 million", "en")
    '0.25 of 1200 men, or 0.6667, won $3500000'
    >>> normalise_numbers("Een man won 1.200,50 euro en drieëntwintig procent", "nl")
    'Een man won 1200.5 euro en 0.23'
    """
    text = _plain_digits(text)
    if is_chinese(language):
        text = chinese_numerals_as_digits(_without_separators(text, ",", "."))
        return _ratios(text, "%")
    text = _without_separators(text, *((".", ",") if language == "nl" else (",", ".")))
    text = _spelled_fractions(_scaled(text, language), language)
    return _ratios(_spelled_numbers(text, language), rf"%|(?:{_PER_CENT[language]})\b")


def _plain_digits(text: str) -> str:
    def vulgar(match: re.Match[str]) -> str:
        return spell(int(match[1] or 0) + Decimal(f"{unicodedata.numeric(match[2]):.4g}"))

    text = re.sub(
        "[０-９％]|(?<=\\d)．(?=\\d)", lambda m: unicodedata.normalize("NFKC", m[0]), text
    )
    return re.sub(r"(?:(\d{1,9}) ?)?([¼-¾⅐-⅞])", vulgar, text)


def _without_separators(text: str, group: str, point: str) -> str:
    def plain(match: re.Match[str]) -> str:
        if not well_formed.fullmatch(match[0]):
            return match[0]
        digits = match[0].replace(group, "").replace(point, ".")
        return spell(Decimal(digits)) if "." in digits else digits

    well_formed = re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}}){{1,5}}|\d{{1,15}})(?:[{point}]\d{{1,10}})?"
    )
    return re.sub(r"\d+(?:[.,]\d+)*", plain, text)


def _scaled(text: str, language: str) -> str:
    scales = _SCALES[language]
    return re.sub(
        rf"({NUMBER})[ -]?((?a:{'|'.join(scales)}))\b",
        lambda match: spell(Decimal(match[1]).scaleb(scales[match[2].lower()])),
        text,
        flags=re.I,
    )


def _spelled_fractions(text: str, language: str) -> str:
    numerators, denominators = _NUMERATORS[language], _DENOMINATORS[language]

    def fraction(match: re.Match[str]) -> str:
        numerator, denominator = match[1].lower(), match[2].lower()
        # "A third man" is an ordinal; "a third of them" is a fraction.
        if numerator in ("a", "een") and not text.startswith(_OF[language], match.end()):
            return match[0]
        if numerator not in numerators or numerators[numerator] >= denominators[denominator]:
            return match[0]
        return spell_fraction(numerators[numerator], denominators[denominator])

    pattern = rf"\b({'|'.join(numerators)})[ -]?((?a:{'|'.join(denominators)}))s?\b"
    return re.sub(_HALF[language], "0.5", re.sub(pattern, fraction, text, flags=re.I), flags=re.I)


def _spelled_numbers(text: str, language: str) -> str:
    from text_to_num import Token, find_numbers

    class Piece(Token):
        def __init__(self, piece: str) -> None:
            self.piece = piece

        def text(self) -> str:
            return self.piece

    masked = _NOT_A_NUMBER[language].sub(lambda match: "x" * len(match[0]), text)
    pieces = list(re.finditer(r"\w+(?:-\w+)*|[^\w\s]", masked))
    found = find_numbers([Piece(piece[0]) for piece in pieces], language, threshold=0)
    for number in reversed(found):
        if not number.is_ordinal:
            before = text[: pieces[number.start].start()]
            if number.value >= 100 and language == "en":
                before = re.sub(r"\b[Aa] \Z", "", before)
            after = text[pieces[number.end - 1].end() :]
            text = before + spell(Decimal(str(number.value))) + after
    return text


def _ratios(text: str, per_cent: str) -> str:
    def fraction(match: re.Match[str]) -> str:
        numerator, denominator = int(match[2]), int(match[3])
        # 9/11 and 24/7 are names, and 3/4/2007 is a date.
        if numerator >= denominator or denominator not in (2, 3, 4, 5, 6, 8, 10, 16, 100):
            return match[0]
        return spell(int(match[1] or 0) + Decimal(spell_fraction(numerator, denominator)))

    text = re.sub(r"(?<![\d/.])(?:(\d{1,2}) )?([1-9]\d?)/([1-9]\d{0,2})(?![\d/])", fraction, text)
    return re.sub(
        rf"({NUMBER})[ -]?(?:{per_cent})",
        lambda match: spell(Decimal(match[1]).scaleb(-2)),
        text,
        flags=re.I,
    )
