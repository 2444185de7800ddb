"""Chinese numerals as digits, where they are quantities and not parts of words."""

import re
from decimal import Decimal

from analysis.language.chinese import simplified
from analysis.language.decimals import NUMBER, spell, spell_fraction

_DIGITS = "〇零一二两兩三四五六七八九"
_SPELLED = (
    rf"[{_DIGITS}十百千万萬亿億]{{1,30}}(?:[点點][{_DIGITS}]{{1,9}}(?![十刻分点點])[万萬亿億]?)?"
)
_ANY = rf"(?:{NUMBER}[百千万萬亿億]{{0,2}}|{_SPELLED})"
_MEASURES = tuple("个個位名人年月日号號天岁歲次元块塊倍条條件家所本张張只隻种種项項场場届屆米吨噸")
# Words made of numerals alone: "by all means", "just in case", "one by one", "absolutely".
_IDIOMS = {"千万", "万一", "一一", "万万", "千千万万"}
_POWERS = {"百": 2, "千": 3, "万": 4, "亿": 8}


def chinese_numerals_as_digits(text: str) -> str:
    """
    >>> chinese_numerals_as_digits("二〇〇八年有百分之二十五的人一起買了兩千三百萬本書")
    '2008年有0.25的人一起買了23000000本書'
    """
    text = re.sub(rf"({_ANY})分之({_ANY})", _fraction, text)
    text = re.sub(rf"([{_DIGITS}])成(?![不就为為员員功立长長本绩績])", _tenths, text)
    return re.sub(_ANY, _quantity, text)


def _fraction(match: re.Match[str]) -> str:
    denominator, numerator = _value(match[1]), _value(match[2])
    return spell_fraction(numerator, denominator) if denominator and numerator else match[0]


def _tenths(match: re.Match[str]) -> str:
    return spell_fraction(_value(match[1]) or 0, 10)


def _quantity(match: re.Match[str]) -> str:
    numeral, following = simplified(match[0]), match.string[match.end() : match.end() + 1]
    if numeral[-1].isdecimal():
        return match[0]
    if len(numeral) == 1:
        # 一 mostly serves as an article, and other lone numerals occur in many words and names.
        is_quantity = following in _MEASURES and (numeral != "一" or following == "月")
    elif set(numeral) <= set(_DIGITS):
        # 三四个 is "three or four"; only years are read digit by digit.
        is_quantity = following == "年" and len(numeral) == 4
    else:
        is_quantity = numeral not in _IDIOMS
    value = _value(numeral) if is_quantity else None
    return match[0] if value is None else spell(value)


def _value(numeral: str) -> Decimal | None:
    from cn2an import cn2an

    numeral = simplified(numeral)
    digits = numeral.rstrip("".join(_POWERS))
    power = sum(_POWERS[unit] for unit in numeral[len(digits) :])
    if not digits or digits[0].isdecimal():
        return Decimal(digits or 1).scaleb(power)
    if "点" not in digits:
        digits, power = numeral, 0
    try:
        return Decimal(str(cn2an(digits, "smart"))).scaleb(power)
    except (ValueError, KeyError):
        return None
