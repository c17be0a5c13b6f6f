"""The demo's made-up players."""

import random

_FIRST = "Ana Ben Chloé Dev Elif Femi Greta Hiro Imani Jonas Kiri Luca Mei Noor Oscar Priya Quinn Rosa Sami Tomás"
_LAST = "Ruiz Okafor Lindqvist Tanaka Moreau Kaya Novak Silva Haddad Byrne Kowalski Nguyen Rossi Mensah Larsen"
_NAMES = [f"{first} {last}" for first in _FIRST.split() for last in _LAST.split()]


def some_players(count: int) -> list[dict[str, str]]:
    """Each keeps one card, so that a player in several events is on file once."""
    return [{"name": name, "card": str(card)} for card, name in random.sample(list(enumerate(_NAMES, 7001)), count)]
