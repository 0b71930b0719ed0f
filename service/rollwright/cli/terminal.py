"""Printing other people's text without letting it move the cursor, recolor or fake a line."""

import unicodedata

# Controls, direction marks, lone surrogates and line separators.
_ACTIVE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# They only shape emoji and Persian or Indic letters.
_JOINERS = "\u200c\u200d"


def inert(text: str, *, keep_lines: bool = False) -> str:
    r"""`text` with each character that a terminal would act on spelled out.

    >>> print(inert("Bane\x1b[2J\nOK"))
    Bane\x1b[2J\nOK
    """
    if text.isprintable():
        return text
    kept = _JOINERS + "\n" * keep_lines
    return "".join(
        letter.encode("unicode_escape").decode()
        if unicodedata.category(letter) in _ACTIVE and letter not in kept
        else letter
        for letter in text
    )
