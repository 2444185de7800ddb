"""English contractions, written out."""

import re

_WHOLE_WORDS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "let's": "let us",
}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would"}
# After any other word, 's is far more often a possessive.
_SUBJECTS = "he|she|it|that|there|here|what|who|where|how"

_FLAGS = re.IGNORECASE | re.ASCII
_WHOLE_WORD = re.compile(rf"\b(?:{'|'.join(_WHOLE_WORDS)})\b", _FLAGS)
_ENDING = re.compile(rf"(?<=[a-z])(?:{'|'.join(_ENDINGS)})\b", _FLAGS)
_IS_OR_HAS = re.compile(rf"\b({_SUBJECTS})'s\b(?=( been\b| got\b)?)", _FLAGS)
_HAD = re.compile(r"(?<=[a-z])'d(?= been\b| better\b)", _FLAGS)


def expand_contractions(text: str, language: str) -> str:
    """
    >>> expand_contractions("It's John's, and he can’t say they didn't.", "en")
    "It is John's, and he can not say they did not."
    """
    if language != "en":
        return text
    text = re.sub(r"(?<=\w)[’`´](?=\w)", "'", text)
    text = _WHOLE_WORD.sub(lambda match: match[0][0] + _WHOLE_WORDS[match[0].lower()][1:], text)
    text = _IS_OR_HAS.sub(lambda match: f"{match[1]} {'has' if match[2] else 'is'}", text)
    text = _HAD.sub(" had", text)
    return _ENDING.sub(lambda match: f" {_ENDINGS[match[0].lower()]}", text)
