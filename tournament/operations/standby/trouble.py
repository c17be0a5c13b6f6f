"""What keeps a standby from following or from taking over."""

from django.utils.translation import gettext as _

from tournament.refusal import Unavailable


class Trouble(Unavailable):
    """Its sentence is shown on both computers, so it says which one it means."""


class Silence(Trouble):
    """The other computer did not answer, or not as Deadbutton does."""


class Unfit(Trouble):
    """The standby's own computer cannot take what the server has to give."""


def too_old() -> Trouble:
    sentence = _("The standby’s release is older than the server’s. Upgrade it, or it cannot take over.")
    return Trouble("older_standby", sentence)
