"""The venue's accent colour, made readable on each theme."""

from tournament.models.screens import Theme

_Colour = tuple[int, ...]

_PAGE = "#0d1114"
_READABLE = 7  # WCAG's contrast for small text, with room for the lighter panels
# What the accent is written on, where that is not the page. The themes are in static/css/wall-themes.css.
_GROUNDS: dict[Theme, str] = {"daylight": "#f4f1e8", "broadcast": "#10245c", "salon": "#38101c"}


def accent_css(accent: str) -> str:
    """Returns rules that set `--accent`: for the dark pages, and for each theme with a ground of its own."""
    grounds = {":root": _PAGE} | {f".theme-{theme}": ground for theme, ground in _GROUNDS.items()}
    return "".join(f"{where} {{ --accent: {_readable(accent, ground)}; }}\n" for where, ground in grounds.items())


def _readable(accent: str, on: str) -> str:
    """Lightens a colour until it stands out from a dark ground, or darkens it for a light one."""
    colour, ground = tuple(bytes.fromhex(accent[1:])), tuple(bytes.fromhex(on[1:]))
    while _contrast(colour, ground) < _READABLE:
        if _luminance(ground) < 0.5:
            colour = tuple(min(255, part + 1 + (255 - part) // 20) for part in colour)
        else:
            colour = tuple(max(0, part - 1 - part // 20) for part in colour)
    return f"#{bytes(colour).hex()}"


def _contrast(one: _Colour, other: _Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: _Colour) -> float:
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (part / 255 for part in colour)]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])
