"""Kinds of fact that commands of several subjects record."""

from django.utils.translation import gettext_lazy

from tournament.wording.facts import Fact

MADE_ANONYMOUS = Fact("made_anonymous", gettext_lazy("%(entry)s is anonymous."))
SHOWN_BY_NAME = Fact("shown_by_name", gettext_lazy("%(entry)s is shown by name."))
