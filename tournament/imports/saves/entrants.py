"""A save's players, with what each bought and who knocked them out."""

from collections import Counter
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from rules.names import spelling
from tournament.imports.saves.parts import Part
from tournament.imports.saves.save import Bust, Entrant, Notes, Sale
from tournament.imports.sheet.limits import over_the_limit
from tournament.languages import as_the_venue
from tournament.wording.lists import listed

MOST_PLAYERS = 3000  # one import holds the write lock throughout
_MOST_SALES = 10_000
_MOST_NAMED = 10
_LAST_LEVEL = 500
_CONTACTS = ("StreetAddress", "City", "Phone1", "Phone2", "Email1", "Email2", "Notes", "OptID")


def has_no_names(players: Part) -> bool:
    tracked = players["Config"]["TrackPlayers"]
    return bool(tracked) and not tracked.flag()


def read_entrants(players: Part, digits: int, notes: Notes) -> list[Entrant]:
    if has_no_names(players):
        notes.leave_out(_("Its players and their money, since the save only counts them and has no names."))
        return []
    everyone = dict(players["Players"].members())
    entered = {key: player for key, player in everyone.items() if player["Buyins"].items()}
    if len(entered) > MOST_PLAYERS:
        raise over_the_limit(_("The save has more than %(most)s players."), MOST_PLAYERS)
    if sum(len(one["Buyins"].items()) + len(one["AddOns"].items()) for one in entered.values()) > _MOST_SALES:
        raise over_the_limit(_("The save has more than %(most)s buy-ins and add-ons."), _MOST_SALES)
    if absent := len(everyone) - len(entered):
        sentence = ngettext(
            "%(count)d player who is listed and never bought in.",
            "%(count)d players who are listed and never bought in.",
            absent,
        )
        notes.leave_out(sentence % {"count": absent})
    reader = _Reader(entered, digits, notes)
    entrants = [reader.entrant(key, number) for number, key in enumerate(entered, 1)]
    if not all(player["Info"][name].is_empty() for player in entered.values() for name in _CONTACTS):
        notes.leave_out(_("Players' contact details, ID numbers and notes."))
    if names := [one.name for one in entrants if entered[one.id]["HitsAdjustment"].exact()]:
        notes.leave_out(_("Knockouts added or taken by hand: %(names)s.") % {"names": some_of(names)})
    if names := [one.name for one in entrants if entered[one.id]["PaidInFull"].value is False]:
        notes.warn(_("Not marked as paid, but counted as paid: %(names)s.") % {"names": some_of(names)})
    _warn_of_namesakes(entrants, notes)
    return entrants


def _warn_of_namesakes(entrants: list[Entrant], notes: Notes) -> None:
    counts = Counter(spelling(one.name) for one in entrants)
    shared = {spelling(one.name): one.name for one in entrants if counts[spelling(one.name)] > 1}
    if shared:
        sentence = _("Several players go by one name, and each has their own record: %(names)s.")
        notes.warn(sentence % {"names": some_of(list(shared.values()))})


def some_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(
        [
            *names[:_MOST_NAMED],
            npgettext("ends a list of names", "%(count)d more", "%(count)d more", more) % {"count": more},
        ]
        if more > 0
        else names
    )


class _Reader:
    def __init__(self, entered: dict[str, Part], digits: int, notes: Notes) -> None:
        self._entered = entered
        self._digits = digits
        self._notes = notes

    def entrant(self, key: str, number: int) -> Entrant:
        player = self._entered[key]
        nickname, first, last = (player["Name"][part].text() for part in ("Nickname", "Firstname", "Lastname"))
        name = nickname or f"{first} {last}"[:100].strip()
        if not name:
            self._notes.warn(_("A player with no name is given a number."))
        entry, *rebuys = player["Buyins"].items()
        add_ons = player["AddOns"].items()
        return Entrant(
            id=key,
            name=name or _unnamed(number),
            first_name=first,
            last_name=last,
            buy_ins=[self._sale("entry", entry, key), *(self._sale("rebuy", one, key) for one in rebuys)],
            add_ons=[self._sale("add_on", one, key) for one in add_ons],
            cash_adjustment=player["CashAdjustment"].signed(self._digits),
            points_adjustment=player["PointsAdjustment"].signed(2),
            other_points=sum(one["Points"].signed(2) for one in (entry, *rebuys, *add_ons)),
        )

    def _sale(self, kind: Literal["entry", "rebuy", "add_on"], sale: Part, buyer: str) -> Sale:
        """The rake comes out of the amount, and a bounty is on top."""
        amount = sale["Amount"].amount(self._digits)
        if sale["Amount"].exact().scaleb(self._digits) % 1:
            self._notes.warn(_("Some amounts are rounded, since this currency has too few decimals for them."))
        fee = min(amount, sale["Rake"].total(self._digits))
        bounty = 0 if kind == "add_on" else sale["PersonalBounty"].amount(self._digits)
        bust = self._bust(sale["BustOut"], buyer) if sale["BustOut"] and kind != "add_on" else None
        return Sale(kind, sale["Time"].instant() or 0, amount - fee, fee, bounty, sale["Chips"].amount(), bust)

    def _bust(self, bust: Part, buyer: str) -> Bust:
        at = bust["Time"].instant()
        if at is None:
            raise bust["Time"].refusal()
        named = dict.fromkeys(one.id() for one in bust["HitmanUUID"].items())
        by = tuple(key for key in named if key in self._entered and key != buyer)
        if len(by) < len(named):
            self._notes.leave_out(_("A knockout by someone who did not enter."))
        return Bust(at, by, min(bust["Round"].amount(), _LAST_LEVEL) or None)


@as_the_venue()
def _unnamed(number: int) -> str:
    return _("Unnamed player %(number)d") % {"number": number}
