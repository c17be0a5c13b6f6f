"""One-way hashes of names and cards, by which an exclusion knows a person whose record has been erased.

They are stored, and an erased person's cannot be made again. So what goes into them must never change.
"""

from hashlib import blake2b

from rules.names import keys_like, keys_of


def of_card(card: str) -> int:
    return _hashed(f"card {card}")


def of_person(folded: str, card: str | None) -> set[int]:
    """Returns the hashes to store for a record."""
    return {*map(_hashed, keys_of(folded)), *([of_card(card)] if card else [])}


def like_name(folded: str) -> list[int]:
    """Returns the hashes that a similar name may be stored under, the closest first."""
    return list(map(_hashed, keys_like(folded)))


def _hashed(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)
