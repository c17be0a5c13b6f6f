"""Takes one person out of text that people typed, or that was worded with their name."""

import re
from collections.abc import Collection, Iterable

# A letter or digit of a script that puts spaces between words. In Chinese, Japanese, Korean and Thai, a name
# runs straight into the words around it.
_SPACED = r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]"
_NEVER = "(?!)"
_PHONE = re.compile(r"(?:\+(\d{1,3}) )?\+?([\d ()./-]+)")
_FEWEST_DIGITS = 9  # with fewer, a sum of money or a date could pass for the number
_GAP = r"[ ()./-]{0,2}"


class Redaction:
    """`phrases` point to the person wherever they stand. `hints`, such as a first name, do so only in text about them.

    One plain word must match in case too, or erasing Will would spoil "will pay".
    """

    def __init__(self, phrases: Collection[str], hints: Collection[str], replacement: str) -> None:
        self._anywhere = _any_of(phrases)
        self._about_them = _any_of([*phrases, *hints])
        self._replacement = replacement

    def is_in(self, text: str) -> bool:
        return bool(self._anywhere.search(text))

    def of(self, text: str, *, about_them: bool, others: Iterable[str] = ()) -> str:
        """Returns the text without them. Longer names of `others` are spared: Ana goes, and Ana Ruiz stays."""
        pattern = self._about_them if about_them else self._anywhere
        if not pattern.search(text):
            return text
        spared = [found.span() for name in others if name in text for found in re.finditer(re.escape(name), text)]

        def replace(found: re.Match[str]) -> str:
            start, end = found.span()
            within = any(first <= start and end <= last and last - first > end - start for first, last in spared)
            return found[0] if within else self._replacement

        return pattern.sub(replace, text)


def _any_of(phrases: Collection[str]) -> re.Pattern[str]:
    longest_first = sorted({phrase for phrase in phrases if phrase.strip(", ")}, key=len, reverse=True)
    return re.compile(f"(?<!{_SPACED})(?:{'|'.join(map(_written, longest_first)) or _NEVER})(?!{_SPACED})")


def _written(phrase: str) -> str:
    """Returns a pattern for a phrase, which also finds "Ana Ruiz" as "RUIZ, Ana", and a phone however it is spaced."""
    if phrase.isalpha():
        return phrase
    if (phone := _PHONE.fullmatch(phrase)) and len(digits := re.findall(r"\d", phone[2])) >= _FEWEST_DIGITS:
        country = f"(?:{phone[1]}{_GAP})?" if phone[1] else ""
        return rf"\+?{country}\(?{_GAP.join(digits)}"
    words = [re.escape(word) for word in phrase.replace(",", " ").split()]
    orders = dict.fromkeys(r"[\s,]+".join(order) for order in (words, [words[-1], *words[:-1]]))
    return f"(?i:{'|'.join(orders)})"
