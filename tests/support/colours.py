"""WCAG's contrast, written apart from the product's."""

from PIL import ImageColor


def _luminance(colour):
    parts = [part / 255 for part in (ImageColor.getrgb(colour) if isinstance(colour, str) else colour)[:3]]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*pair):
    darker, lighter = sorted(map(_luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)
