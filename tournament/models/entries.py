"""People in the player file, and their entries in tournaments."""

import unicodedata

from django.db import models
from django.utils.translation import gettext as _

from rules.play.knockouts import known_turns
from tables.undoing import conflicts_as

# Letters that Unicode does not split into a base and an accent, with what people type in their place.
_PLAIN = str.maketrans(
    dict(zip("łøđðıħŧŋĸəɛɔɓɗƙς’‘ʼʻ‐–", "loddihtnkeeobdkσ''''--", strict=True))
    | {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)


class Player(models.Model):
    """A person in the player file, which all events share."""

    name = models.CharField(max_length=100)
    folded = models.TextField(db_index=True)  # the name without case or accents, for search
    card = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001 (many have none)
    barred = models.CharField(max_length=20, default="")  # "barred" or "self_excluded"
    barred_until = models.DateField(null=True)  # the last day; null is for life, or until it is lifted
    barred_reason = models.CharField(max_length=200, default="")
    anonymous = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    erased_at = models.BigIntegerField(null=True)  # from then on the name is a number, and there is no card or profile


class Entry(models.Model):
    """One buy-in of one player. Undo puts back every field but the relations."""

    PLAYING = "playing"
    ALTERNATE = "alternate"
    BAGGED = "bagged"
    OUT = "out"
    CANCELLED = "cancelled"  # undone or refunded: the row stays for the ledger, and is shown nowhere
    LIVE = (PLAYING, ALTERNATE, BAGGED)

    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    name = conflicts_as("name", models.CharField(max_length=100))
    anonymous = conflicts_as("name", models.BooleanField(default=False))
    status = models.CharField(max_length=10)
    replaced = models.BooleanField(default=False)  # by a re-entry or a later day's entry, so it has no place
    carried_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # a flight's bag

    queue = models.BigIntegerField(default=0)  # the version at which an alternate joined the end
    called_at = models.BigIntegerField(null=True)
    seated_at = models.BigIntegerField(null=True)  # when they got a seat during play, having had none

    marks = models.JSONField(null=True)  # a seat lock and a penalty, kept while the player has no seat

    out_kind = models.CharField(max_length=20, default="")  # bust, disqualified, forfeit or no_show
    out_rank = models.FloatField(null=True)  # lower went out earlier
    out_hand = models.BigIntegerField(null=True)
    out_at = models.BigIntegerField(null=True)
    out_table = models.IntegerField(null=True)
    out_seat = models.SmallIntegerField(null=True)
    out_stack = models.BigIntegerField(null=True)
    out_round = models.IntegerField(null=True)
    out_level = models.IntegerField(null=True)  # for a league's formula

    stack = conflicts_as("stack", models.BigIntegerField(null=True))
    counted = conflicts_as("stack", models.BigIntegerField(null=True))  # the version at which the stack was counted
    banks_used = conflicts_as("banks", models.JSONField(null=True))  # time banks: see rules/play/shot_clock.py
    rebuys = models.IntegerField(default=0)
    add_ons = models.IntegerField(default=0)
    bounty = conflicts_as("bounty", models.BigIntegerField(default=0))  # on this player's head
    awarded = conflicts_as("bounty", models.JSONField(null=True))  # who got this bounty, as a list of `Award`
    # For each time that this player lost their chips, the entries that won them: see rules/play/knockouts.py
    knocked_out_by = conflicts_as("bounty", models.JSONField(null=True))
    bounty_won = conflicts_as("bounty", models.BigIntegerField(default=0))
    deal = models.BigIntegerField(null=True)
    confirmed = models.BooleanField(default=False)  # the floor has confirmed the place
    paid = models.BigIntegerField(default=0)
    released = models.BigIntegerField(null=True)  # how much in all may be paid, though the player is excluded
    released_to = models.CharField(max_length=100, null=True)  # noqa: DJ001 (null is the player)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=models.Q(status__in=["playing", "alternate", "bagged"]),
                name="one_live_entry_a_player",
            )
        ]
        indexes = [
            models.Index(fields=["tournament", "status", "out_rank"], name="entries_by_status"),
            models.Index(
                fields=["tournament", "stack"], condition=models.Q(stack__isnull=False), name="entries_by_stack"
            ),
        ]

    @property
    def knockout_turns(self) -> list[list[int]]:
        return known_turns(self.knocked_out_by, self.awarded, self.rebuys)


def public_name(entry: int, name: str, anonymous: bool) -> str:
    return _("Player %(number)d") % {"number": entry} if anonymous else name


def folded(name: str) -> str:
    """Returns a name without case or accents, for search. words.js must agree, and a change needs a migration."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name).lower()
    return "".join(c for c in letters if unicodedata.category(c)[0] != "M").translate(_PLAIN)
