"""Plain text as LaTeX that prints that text and does nothing else."""

import re
import unicodedata

from analysis.reports.cells import printable
from analysis.reports.paper import BREAK

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "κ": "kappa",
    "λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi",
    "χ": "chi", "ω": "omega", "Δ": "Delta", "Σ": "Sigma",
}  # fmt: skip
SIGNS = {
    "≥": "geq", "≤": "leq", "≈": "approx", "≠": "neq", "→": "rightarrow", "←": "leftarrow",
    "↔": "leftrightarrow", "∞": "infty", "∈": "in", "∩": "cap", "∪": "cup",
}  # fmt: skip
ESCAPES = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # Braced, since a row or a line that starts with one would be read as an argument of \\.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    **{sign: f"$\\{name}$" for sign, name in (GREEK | SIGNS).items()},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "\n": " ",
    "\t": " ",
    BREAK: r"\allowbreak{}",
}
# What all three engines print in Latin Modern: Latin-1, most of Latin Extended-A, punctuation.
LATIN = r" -~\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”„…•€†"
FOREIGN = re.compile(f"[^{LATIN}{re.escape(''.join(ESCAPES))}]+")
LIGATURE = re.compile(r"([-,'])(?=\1)")
TRANSLATION = str.maketrans(ESCAPES)


def escape(text: str) -> str:
    r"""
    >>> print(escape(r"50% \of κ -- 蘊涵"))
    50\% \textbackslash{}of $\kappa$ -{}- \unicodetext{蘊涵}
    """
    text = unicodedata.normalize("NFC", printable(text)).translate(TRANSLATION)
    return FOREIGN.sub(r"\\unicodetext{\g<0>}", LIGATURE.sub(r"\1{}", text))


def foreign_characters(source: str) -> list[str]:
    return sorted(set("".join(FOREIGN.findall(source))))
