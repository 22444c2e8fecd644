"""Takes the HTML, JATS and MathML out of titles and abstracts."""

import html
import re

from hypgen_load.paper import squeeze
from hypgen_load.source import tidy

# Only known tags count, so that "x<a and b>y" survives.
ATTRIBUTES = r"(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'))*\s*/?>"
BLOCK = re.compile(rf"</?(?:jats:)?(?:p|br|div|sec|title|list|list-item|li|ul|ol|h[1-6]){ATTRIBUTES}", re.I)
INLINE = re.compile(
    rf"</?(?:[a-z]\w*:[\w-]+|[biu]|em|strong|sub|sup|inf|scp|sc|italic|bold|span|tt|DispFormula){ATTRIBUTES}",
    re.I,
)
HEADING = re.compile(r"^<jats:title>(?:Abstract|Summary)</jats:title>", re.I)
SUPERSCRIPT = re.compile(r"<((?:jats:)?sup)>([0-9+−–-]+)</\1>", re.I)
RAISED = str.maketrans("0123456789+−–-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")

# Indentation that a pretty-printer put inside a formula.
FORMULA_BREAK = re.compile(
    r"(?<!\s)[ \t]*+\n\s*+(?=<(?:jats:)?su[bp]>|</?\w+:m(?!ath))|(?<=sub>)\n\s*+(?=[A-Z(][a-z]?[A-Z<\n)])"
)


def plain_text(text: str) -> str:
    """Subscripts join their formula. Superscripts stay raised, or a charge would read as an amount."""
    if "<" in text:
        text = FORMULA_BREAK.sub("", HEADING.sub("", text))
        text = SUPERSCRIPT.sub(lambda found: found[2].translate(RAISED), text)
        text = INLINE.sub("", BLOCK.sub(" ", text))
    return squeeze(tidy(re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), text)))
