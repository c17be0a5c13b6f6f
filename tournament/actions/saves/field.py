"""Makes entries of a save's players, with what they paid and won. That money gets no receipt and no drawer."""

from collections.abc import Mapping, Sequence

from rules.money.bounties import knockout
from rules.money.prizes import award
from tournament.actions.shared.knockouts import Award, note
from tournament.engine.context import TournamentChanges
from tournament.imports.saves.save import Entrant, Save
from tournament.models import Entry, Player
from tournament.queries.exclusions import kind_in_force, today


def enter(changes: TournamentChanges, save: Save, players: Sequence[Player]) -> dict[str, Entry]:
    """Returns the entries by the save's ids."""
    tournament = changes.tournament
    entries = {
        entrant.id: _entry(tournament.pk, entrant, player)
        for entrant, player in zip(save.entrants, players, strict=True)
    }
    changes.entries.add(list(entries.values()))
    for entrant in save.entrants:
        _knockouts(entrant, entries)
    _sales(changes, save, entries)
    day = today()
    tournament.has_excluded = not save.finished_at and any(kind_in_force(player, day) for player in players)
    return entries


def _entry(tournament: int, entrant: Entrant, player: Player) -> Entry:
    entry = Entry(
        tournament_id=tournament,
        player_id=player.pk,
        name=player.name,
        anonymous=player.anonymous,
        status=Entry.PLAYING,
        rebuys=len(entrant.buy_ins) - 1,
        add_ons=len(entrant.add_ons),
    )
    # A final deal busts everyone left, but here whoever comes first is never out.
    if entrant.place and entrant.place > 1:
        entry.status = Entry.OUT
        entry.out_kind = "bust"
        entry.out_at = entrant.out_at
        entry.out_level = last_bust.level if (last_bust := entrant.buy_ins[-1].bust) else None
        # Later busts take both from a version, which is at least 2. Those who tie share them.
        entry.out_rank = 1 / entrant.place
        entry.out_hand = -entrant.place
    return entry


def _knockouts(entrant: Entrant, entries: Mapping[str, Entry]) -> None:
    """Records each time that the player lost their chips, and hands over the bounty that was then on their head."""
    entry = entries[entrant.id]
    for turn, sale in enumerate(entrant.buy_ins):
        entry.bounty += sale.bounty
        entry.awarded = None
        if sale.bust is None:
            continue
        winners = [entries[key] for key in sale.bust.by]
        note(entry, turn, [winner.pk for winner in winners])
        if winners and entry.bounty:
            shares = knockout(entry.bounty, len(winners), progressive=False, unit=1)
            entry.bounty = 0
            entry.awarded = []
            for winner, share in zip(winners, shares, strict=True):
                winner.bounty_won += share.cash
                entry.awarded.append(list(Award(winner.pk, *share)))


def _sales(changes: TournamentChanges, save: Save, entries: Mapping[str, Entry]) -> None:
    ledger = changes.ledger
    began = save.started_at or changes.now
    sold = [(sale, entries[entrant.id]) for entrant in save.entrants for sale in entrant.sales]
    for sale, entry in sorted(sold, key=lambda pair: pair[0].at):
        parts = {"pool": sale.pool, "fee": sale.fee, "bounty": sale.bounty, "chips": sale.chips}
        ledger.imported(sale.kind, entry, sale.at or began, **parts)
    if save.fixed_rake:
        ledger.imported("fixed_rake", None, began, pool=-save.fixed_rake, fee=save.fixed_rake)
    if save.house_money:
        ledger.imported("added_money", None, began, pool=save.house_money)
    if chips := max(save.chips_added, -changes.tournament.chips):
        ledger.imported("chips", None, began, chips=chips)


def close(changes: TournamentChanges, save: Save, entries: Mapping[str, Entry]) -> None:
    """Finishes a result, with every prize and bounty as paid."""
    tournament = changes.tournament
    tournament.registration = "closed"
    tournament.finished_at = save.finished_at
    tournament.ended = sum(entrant.place == 1 for entrant in save.entrants) > 1
    _as_the_save_paid(changes, save, entries)
    for entrant in reversed(save.entrants):
        entry = entries[entrant.id]
        if entry.status == Entry.OUT:
            entry.bounty = 0  # the save does not say who got it
        bounties = entry.bounty_won + entry.bounty
        entry.paid = (entrant.prize or 0) + bounties
        entry.confirmed = bool(entrant.prize)
        if entry.paid:
            changes.ledger.imported("payout", entry, save.finished_at or 0, payout=-entry.paid, for_bounties=bounties)


def _as_the_save_paid(changes: TournamentChanges, save: Save, entries: Mapping[str, Entry]) -> None:
    """Where the ladder would pay someone otherwise, they and all above them get their prizes by a deal."""
    tournament = changes.tournament
    places = {entrant.id: entrant.place or 0 for entrant in save.entrants}
    if len(set(places.values())) < len(places):
        tournament.payout_unit = 1  # a tie was shared to the cent
    by_the_ladder = award(places, save.ladder.prizes, tournament.payout_unit)
    lowest = max((places[one.id] for one in save.entrants if one.prize != by_the_ladder[one.id]), default=0)
    for entrant in save.entrants:
        if places[entrant.id] <= lowest:
            entries[entrant.id].deal = entrant.prize
            tournament.to_play_for = 0
