"""What keeps a standby from following or from taking over."""

from tournament.refusal import Unavailable


class Trouble(Unavailable):
    """Its sentence is shown on both computers, so it says which one it means."""


class Silence(Trouble):
    """The other computer did not answer, or not as Deadbutton does."""
