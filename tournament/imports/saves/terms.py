"""What a save charges for an entry, a rebuy and an add-on."""

from django.utils.translation import gettext as _

from tournament.imports.saves.parts import Part
from tournament.imports.saves.save import Notes, Terms
from tournament.models.settings import Purchase

_USUAL_STACK = 20_000
_NO_LIMIT = 9999  # what people type for none, where 0 would do
_AS_IN_3_0 = {"Fee": "EntryFee", "Rake": "PPRake", "Chips": "StartingChips", "BountyChipCost": "DefaultBounty"}


def read_terms(money: Part, digits: int, notes: Notes) -> Terms:
    if money["Buyins"]:
        entry = _usual_price(money["Buyins"], notes)
    else:
        entry = Part({name: money[old].value for name, old in _AS_IN_3_0.items()}, money.path, money.pause)
    price, fee = _price_and_fee(entry, digits)
    bounties = money["UseBounties"].flag()
    rebuy = _purchase(money["Rebuys"], digits, notes)
    if rebuy and bounties and _usual_price(money["Rebuys"], notes)["BountyChipCost"].exact():
        notes.leave_out(_("The bounty on a rebuy. Rebuys sold from now on carry none."), later=True)
    return Terms(
        buy_in=price,
        fee=fee,
        bounty=entry["BountyChipCost"].amount(digits) if bounties else 0,
        starting_stack=entry["Chips"].amount() or _USUAL_STACK,
        guarantee=money["GuaranteedPot"].amount(digits),
        late_registration=_limit(money["Buyins"]["LastRound"]),
        rebuy=rebuy,
        add_on=_purchase(money["AddOns"], digits, notes),
    )


def fixed_rake(money: Part, digits: int, notes: Notes) -> int:
    """Returns what the house takes once from the pool."""
    old = not money["Buyins"]
    if (money["FixedRakeType"] if old else money["FixedRake"]["Type"]).signed():
        notes.leave_out(_("A rake that is a percentage of the pool, so the pool shows larger than it was."))
        return 0
    return (money["FixedRake"] if old else money["FixedRake"]["Real"]).total(digits)


def _usual_price(offer: Part, notes: Notes) -> Part:
    """Returns the default profile. Version 3.0 has none, and keeps the same fields in the offer itself."""
    profiles = offer["Profiles"].items()
    if len(profiles) > 1:
        notes.leave_out(_("Prices other than the default ones, for what is sold from now on."), later=True)
    index = offer["DefIndex"].signed()
    return profiles[index if 0 <= index < len(profiles) else 0] if profiles else offer


def _price_and_fee(price: Part, digits: int) -> tuple[int, int]:
    amount = price["Fee"].amount(digits)
    fee = min(amount, price["Rake"].total(digits))
    return amount - fee, fee


def _limit(limit: Part) -> int | None:
    return most if 0 < (most := limit.signed()) < _NO_LIMIT else None


def _purchase(offer: Part, digits: int, notes: Notes) -> dict[str, int | None] | None:
    if not offer["Allow"].flag():
        return None
    usual = _usual_price(offer, notes)
    if not usual["Chips"].amount():
        notes.leave_out(_("A rebuy or an add-on that gives no chips."), later=True)
        return None
    if _limit(offer["MaxTotal"]) or offer["MinPlayers"].signed():
        notes.leave_out(_("Limits on rebuys or add-ons that go by the whole field."), later=True)
    price, fee = _price_and_fee(usual, digits)
    limit, last = _limit(offer["MaxPerPlayer"]), _limit(offer["LastRound"])
    return Purchase(price=price, fee=fee, chips=usual["Chips"].amount(), limit=limit, through_level=last).model_dump()
