"""Finds the people that a registration names in the player file, and checks that they may enter."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Self

from django.db import connection
from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from rules.names import agree, spelling
from tables.batches import batches
from tables.prepared import insert_objects, update
from tournament.actions.shared.exclusions import require_not_excluded
from tournament.actions.shared.players import card_taken, erased
from tournament.actions.shared.warnings import EntryWarning
from tournament.engine.context import TournamentChanges
from tournament.engine.ids import give_ids
from tournament.inputs import Id, Name, Positive, SeatNumber, Strict, TableNumber, Word
from tournament.models import Entry, Player
from tournament.models.entries import folded
from tournament.queries.players import no_such_player
from tournament.refusal import Missing, Refusal


class Entrant(Strict):
    name: Name | None = Field(None, description="Required, unless the card or the player is on file")
    card: Word | None = None
    player: Id | None = Field(None, description="Someone in the player file")
    add_card: bool = Field(False, description="Puts `card` on the record of `player`, if that has none")
    table: TableNumber | None = None
    seat: SeatNumber | None = None
    stack: Positive | None = Field(None, description="In place of the starting stack")
    anonymous: bool = False
    ticket: Word | None = Field(None, description="The code of a seat won in a satellite")
    reservation: Word | None = Field(None, description="The code of a reservation, which this entry uses up")
    told_apart: list[Id] = Field(
        default_factory=list, max_length=100, description="Excluded players of a like name whom this is not"
    )

    @model_validator(mode="after")
    def _is_somebody(self) -> Self:
        if not (self.name or self.card or self.player):
            raise ValueError(_("A player needs a name"))
        if self.seat and not self.table:
            raise ValueError(_("A seat needs its table"))
        return self


def not_entered_yet(changes: TournamentChanges, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Drops those who have entered, by record, by card or else by name. Two of a name in the list are two people."""
    entered = Entry.objects.filter(tournament=changes.tournament).exclude(status=Entry.CANCELLED)
    rows = set(entered.values_list("player_id", "player__card", "name"))
    players = {player for player, _card, _name in rows}
    cards = {card for _player, card, _name in rows}
    cards |= set(Player.objects.filter(merged_into__in=entered.values("player")).values_list("card", flat=True))
    names = Counter(spelling(name) for _player, _card, name in rows)
    new = []
    for entrant in entrants:
        if entrant.player:
            has_entered = entrant.player in players
        elif entrant.card:
            has_entered = entrant.card in cards
        else:
            name = spelling(entrant.name or "")
            has_entered = names[name] > 0
            names[name] -= 1
        if not has_entered:
            new.append(entrant)
    return new


def on_file(entrants: Sequence[Entrant]) -> list[Player]:
    """Returns each entrant's record in the player file, and adds those who are new."""
    by_id = Player.objects.in_bulk([e.player for e in entrants if e.player])
    by_card = _by_card([e.card for e in entrants if e.card and not e.player])
    cardless = iter(_add_to_the_file([e for e in entrants if not e.player and e.card not in by_card], by_card))
    if any(e.player and e.player not in by_id for e in entrants):
        raise no_such_player()
    found = []
    for entrant in entrants:
        if entrant.player:
            player = by_id[entrant.player]
        elif entrant.card:
            player = by_card[entrant.card]
        else:
            player = next(cardless)
        found.append(player.merged_into or player)
    _add_cards([(player, e.card) for e, player in zip(entrants, found, strict=True) if e.add_card and e.card])
    return found


def _add_to_the_file(entrants: Sequence[Entrant], by_card: dict[str | None, Player]) -> list[Player]:
    """Stores a record for each new person. Those with a card are added to `by_card`, and the rest are returned."""
    cardless = []
    carded: dict[str, Player] = {}
    for player in map(_new, entrants):
        if player.card:
            carded.setdefault(player.card, player)
        else:
            cardless.append(player)
    give_ids(Player, [*cardless, *carded.values()])
    insert_objects(Player, cardless)
    if connection.vendor == "sqlite":
        insert_objects(Player, list(carded.values()))
        by_card.update(carded.items())
    else:  # there is no lock on the whole file, so another tournament's desk may be adding the same card right now
        insert_objects(Player, list(carded.values()), unless_stored=("card",))
        by_card.update(_by_card(list(carded)))
    return cardless


def _add_cards(wanted: Sequence[tuple[Player, str]]) -> None:
    cardless = [(player, card) for player, card in wanted if not player.card]
    holders = _by_card([card for _player, card in cardless])
    for player, card in cardless:
        if (holder := holders.setdefault(card, player)) != player:
            raise card_taken(holder)
    update(Player, {player.pk: {"card": card} for player, card in cardless})


def other_names(entrants: Sequence[Entrant], players: Sequence[Player], entries: Sequence[Entry]) -> list[EntryWarning]:
    """Warns of new entries whose card is on file under another name. An entrant who named a record gets none."""
    sentence = _("%(name)s was entered on the card and the record of %(other)s.")
    return [
        {"code": "other_name", "entry": entry.pk, "detail": sentence % {"name": entry.name, "other": player.name}}
        for entrant, player, entry in zip(entrants, players, entries, strict=True)
        if not entrant.player and entry.name != player.name and not agree(folded(entry.name), player.folded)
    ]


def _by_card(cards: Sequence[str]) -> dict[str | None, Player]:
    return {p.card: p for batch in batches(cards) for p in Player.objects.filter(card__in=batch)}


def _new(entrant: Entrant) -> Player:
    if entrant.name is None:
        raise Missing("no_such_player", _("Card %(card)s is not on file. Give a name too.") % {"card": entrant.card})
    return Player(name=entrant.name, folded=folded(entrant.name), card=entrant.card, anonymous=entrant.anonymous)


def require_welcome(
    changes: TournamentChanges, players: Sequence[Player], earlier: dict[int, list[Entry]], today: date
) -> None:
    """Refuses anyone who is barred, still in, disqualified or out of re-entries."""
    tournament = changes.tournament
    limit = tournament.re_entries
    flights = tournament.flights.filter(gathered=False, cancelled=False)
    bags = Entry.objects.filter(tournament__in=flights, status=Entry.BAGGED)
    bagged = set(bags.values_list("player_id", flat=True))
    seen = set()
    for player in players:
        entries = earlier.get(player.pk, [])
        who = {"name": player.name, "limit": limit}
        require_not_excluded(player, today)
        if player.erased_at:
            raise erased()
        if player.pk in seen or player.pk in bagged or any(entry.status in Entry.LIVE for entry in entries):
            raise Refusal("already_entered", _("%(name)s is already in this tournament.") % who)
        if any(entry.out_kind == "disqualified" for entry in entries):
            raise Refusal("disqualified", _("%(name)s was disqualified and cannot re-enter.") % who)
        if limit is not None and sum(entry.out_kind != "no_show" for entry in entries) > limit:
            raise Refusal("no_more_re_entries", _("%(name)s cannot re-enter: the limit is %(limit)d.") % who)
        seen.add(player.pk)
