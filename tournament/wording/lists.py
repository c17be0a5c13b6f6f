"""Lists in a sentence."""

from collections.abc import Sequence

from django.utils.translation import gettext as _


def listed(things: Sequence[object]) -> str:
    *most, last = map(str, things)
    return _("%(most)s and %(last)s") % {"most": ", ".join(most), "last": last} if most else last
