"""Reads a save of The Tournament Director 3. Its history is prose that keeps undone actions, so it is not read."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from rules.money.currencies import digits as digits_of
from rules.names import spelling
from tournament.imports.saves.entrants import has_no_names, read_entrants
from tournament.imports.saves.levels import read_clock, read_levels
from tournament.imports.saves.parts import Part
from tournament.imports.saves.results import adjust_the_prizes, rank, read_ladder
from tournament.imports.saves.save import Entrant, Notes, Save, Season, mark
from tournament.imports.saves.syntax import not_a_save, parse
from tournament.imports.saves.tables import read_tables
from tournament.imports.saves.terms import fixed_rake, read_terms
from tournament.imports.sheet.encodings import decode
from tournament.imports.sheet.limits import USUAL, over_the_limit
from tournament.languages import as_the_venue
from tournament.wording.amounts import Currency, money


def read_save(data: bytes, currency: str, locale: str, pause: Callable[[], None]) -> Save:
    """Returns the save, or raises `Unreadable`. A save names no currency, and an old one no encoding."""
    if len(data) > USUAL.megabytes * 2**20:
        raise over_the_limit(_("The file is larger than %(most)s MB."), USUAL.megabytes)
    whole = Part(parse(decode(data, locale, None)[0], pause), "", pause)
    event = Part(whole["T"].value, "T", pause)
    if not event.kind:
        raise not_a_save()
    save = _read(event, currency)
    if not whole["V"].id().startswith("3."):
        save.notes.warn(_("This save is not from version 3, so check it with care."))
    _compare_the_prizes(save, locale)
    _note_what_was_won(save)
    _note_the_rest(event, save.notes)
    return save


def _read(event: Part, currency: str) -> Save:
    digits = digits_of(currency)
    notes = Notes()
    financials = event["Financials"]
    entrants = read_entrants(event["Players"], digits, notes)
    first_entry = min((one.buy_ins[0].at for one in entrants), default=None)
    started_at, finished_at = _start_and_finish(event, entrants, notes)
    finished = finished_at is not None
    notes.plays_on = not finished
    ladder = read_ladder(event["Prizes"], digits, notes)
    entrants = rank(entrants, event, ladder, digits, finished=finished)
    adjust_the_prizes(entrants, notes, finished=finished)
    steps = read_levels(event["Levels"]["Levels"], notes)
    step, elapsed = read_clock(event, steps) if started_at else (1, 0)
    name = event["Title"].text() or _untitled()
    origin = mark(event["UUID"].id(), first_entry or name)
    sold = sum(sale.pool for one in entrants for sale in one.sales)
    if (rake := fixed_rake(financials, digits, notes)) > sold:
        notes.leave_out(_("The part of the fixed rake that the entries do not cover."))
    return Save(
        name=name,
        mark=mark(event["UUID"].id(), started_at, "started") if started_at else origin,
        origin=origin,
        currency=currency,
        digits=digits,
        stage="finished" if finished else "in_play" if started_at else "not_started",
        started_at=started_at,
        finished_at=finished_at,
        steps=steps,
        step=step,
        elapsed=elapsed,
        terms=read_terms(financials, digits, notes),
        entrants=entrants,
        tables=read_tables(event["Tables"], [one.id for one in entrants if one.out_at is None], notes),
        ladder=ladder,
        fixed_rake=min(rake, sold),
        house_money=financials["HouseContribution"].amount(digits),
        chips_added=financials["TotalChipsAdjustment"].signed(),
        season=_season(event),
        only_counts=has_no_names(event["Players"]) and event["StartTime"].instant() is not None,
        notes=notes,
    )


def _start_and_finish(event: Part, entrants: list[Entrant], notes: Notes) -> tuple[int | None, int | None]:
    """A save with nobody in it has nothing to go on from, so it counts as not started."""
    busts = [sale.bust.at for one in entrants for sale in one.buy_ins if sale.bust]
    started_at = event["StartTime"].instant() or min(busts, default=None)
    if not entrants or started_at is None:
        return None, None
    ended_at = event["EndTime"].instant()
    left = sum(one.out_at is None for one in entrants)
    if left <= 1:
        return started_at, max(started_at, ended_at or max(busts, default=0))
    if ended_at:
        notes.warn(_("It ended with %(count)d players still in. They share first place.") % {"count": left})
        return started_at, max(started_at, ended_at)
    notes.leave_out(_("Chip counts, which in a save are often only the chips bought."))
    return started_at, None


def _season(event: Part) -> Season | None:
    """A season is known by its names, since a club that sets the program up again gets new ids."""
    names = [event["LeagueName"].text(), event["SeasonName"].text()]
    if not any(names):
        return None
    return Season(
        name=", ".join(filter(None, names))[:100].rstrip(),
        mark=mark(*map(spelling, names)),
        formula=event["Financials"]["PointsForPlaying"]["Text"].lines().replace("\r\n", "\n"),
        knockout_points=event["Financials"]["PointsForHit"].signed(2),
        full_credit=event["Players"]["Config"]["FullCreditHit"].flag(),
    )


def _compare_the_prizes(save: Save, locale: str) -> None:
    prizes = sum(save.ladder.prizes)
    if not save.entrants or prizes == save.prize_pool or not (prizes or save.finished_at):
        return
    unit = Currency(save.currency, save.digits)
    sums = {"prizes": money(prizes, unit, locale), "pool": money(save.prize_pool, unit, locale)}
    save.notes.warn(_("The prizes add up to %(prizes)s, and the pool is %(pool)s.") % sums)
    save.notes.warn(_("Before a prize can be paid, set the prizes again on the Money page."), later=True)


def _note_what_was_won(save: Save) -> None:
    """A bounty can only have been won from someone who has bought one."""
    out = [one for one in save.entrants if one.out_at and any(sale.bounty for sale in one.buy_ins)]
    if not save.finished_at and (out or any(one.prize for one in save.entrants)):
        save.notes.warn(_("A save does not say what has been handed out, so all that has been won shows as owed."))
    last_busts = [one.buy_ins[-1].bust for one in out if one.place != 1]
    if save.finished_at and any(bust and not bust.by for bust in last_busts):
        save.notes.leave_out(_("Bounties whose winner the save does not name."))


def _note_the_rest(event: Part, notes: Notes) -> None:
    if event["Players"]["Chops"]["Chops"].items():
        notes.leave_out(_("The shares of a chop. Those who tied share their prizes evenly."), later=True)
    if event["Description"].text() or event["Notes"].text():
        notes.leave_out(_("The description and the notes."))
    notes.leave_out(_("The screen layout, sounds, chip set, rules and written history."))


@as_the_venue()
def _untitled() -> str:
    return _("Untitled event")
