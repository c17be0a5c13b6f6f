"""Dropping what was kept only until a date."""

from tournament.models import ExclusionKey, Player, ToldApart, Winner
from tournament.queries.exclusions import today


def forget_expired() -> None:
    """Blanks winners' identities that are past their date, and deletes what is left of exclusions that have lapsed."""
    day = today()
    Winner.objects.filter(kept_until__lt=day).exclude(name="").update(**dict.fromkeys(Winner.IDENTITY, ""))
    lapsed = Player.objects.filter(barred_until__lt=day)
    ExclusionKey.objects.filter(player__in=lapsed).delete()
    ToldApart.objects.filter(excluded__in=lapsed).delete()
    lapsed.update(barred="", barred_until=None, barred_reason="")
