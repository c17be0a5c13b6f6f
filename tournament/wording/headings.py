"""The headings of the downloads that can be imported again."""

from django.utils.translation import gettext as _


def of_results() -> list[str]:
    """The last is there only if there are bounties."""
    return [_("Place"), _("Name"), _("Card"), _("Prize"), _("Bounties")]


def of_entries() -> list[str]:
    return [
        *(_("Name"), _("Card"), _("Status"), _("Table"), _("Seat"), _("Stack"), _("Place"), _("Prize"), _("Entry")),
        *(_("Bounties"), _("Paid"), _("Owed"), _("Bounty not awarded"), _("Tournament")),
    ]


def of_seats() -> list[str]:
    return [_("Table"), _("Seat"), _("Name"), _("Card"), _("Stack")]


def of_members() -> list[str]:
    return [
        *(_("Name"), _("Card"), _("Excluded"), _("First name"), _("Last name"), _("Nickname"), _("Country")),
        *(_("Birth date"), _("Email"), _("Phone"), _("Address"), _("Notes"), _("Consent to publish")),
    ]
