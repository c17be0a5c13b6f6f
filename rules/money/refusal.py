"""Why a request about money cannot be met, in a form that the server can put into any language."""

MOST_PRIZES = 100_000


class Impossible(Exception):
    def __init__(self, code: str, facts: dict[str, int] | None = None) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts or {}


def require_at_least(least: int, *values: int | None) -> None:
    """Raises `Impossible` if a value is below `least`. None is an option that was left out, and passes."""
    for value in values:
        if value is not None and value < least:
            raise Impossible("number_too_small", {"value": value, "least": least})


def require_listable(prizes: int) -> None:
    """Raises `Impossible` for too many prizes, so that a typing slip cannot fill the server's memory with a list."""
    if prizes > MOST_PRIZES:
        raise Impossible("too_many_prizes", {"prizes": prizes, "most": MOST_PRIZES})
