"""Staff, tokens, tablets and one-time codes. Secrets are stored as hashes only."""

import hashlib
import unicodedata

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Role(models.TextChoices):
    DIRECTOR = "director", _("Director")
    FLOOR = "floor", _("Floor")
    CASHIER = "cashier", _("Cashier")
    TABLET = "tablet", _("Dealer’s tablet")


def caseless(name: str) -> str:
    """Returns a log-in name without its case, since phones capitalise the first letter. SQLite folds only ASCII."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return folded.replace("i\u0307", "i").replace("ı", "i")  # Turkish has a dotted capital I, and a dotless small one


def lockout_name(name: str) -> str:
    """Returns the name under which wrong passwords are counted."""
    return caseless(name)[:100]


class _ByName(BaseUserManager["Staff"]):
    def named(self, name: str) -> list["Staff"]:
        """Returns staff of this name in any case, closest first. Data from 0.1 can hold both "émile" and "Émile"."""
        typed = unicodedata.normalize("NFKC", name)
        alike = [member for member in self.order_by("pk") if caseless(member.username) == caseless(typed)]
        # Bytes fold only in ASCII, so whatever spelling reached a member in 0.1 still does.
        return sorted(alike, key=lambda m: (m.username != typed, m.username.encode().lower() != typed.encode().lower()))

    def get_by_natural_key(self, username: str | None) -> "Staff":
        if found := self.named(username or ""):
            return found[0]
        raise self.model.DoesNotExist


class Staff(AbstractBaseUser):
    username = models.CharField(_("name"), max_length=100, unique=True)
    role = models.CharField(max_length=20)
    is_active = models.BooleanField(default=True)
    language = models.CharField(max_length=10, default="")  # blank is the venue's

    objects = _ByName()
    USERNAME_FIELD = "username"


class Token(models.Model):
    name = models.CharField(max_length=100)
    role = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=64, unique=True)
    created_at = models.BigIntegerField()
    revoked_at = models.BigIntegerField(null=True)


class Device(models.Model):
    """A dealer's tablet, at a room's physical table or at a table of one tournament."""

    room = models.ForeignKey("tournament.Room", models.PROTECT, null=True, related_name="+")
    tournament = models.ForeignKey("tournament.Tournament", models.PROTECT, null=True, related_name="+")
    table = models.IntegerField()
    language = models.CharField(max_length=10, default="")  # blank is the venue's
    fingerprint = models.CharField(max_length=64, unique=True)
    created_at = models.BigIntegerField()
    revoked_at = models.BigIntegerField(null=True)


class Code(models.Model):
    """A secret that works once: the first-run link, or a tablet's pairing code."""

    purpose = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=64, unique=True)
    grants = models.JSONField(default=dict)
    expires_at = models.BigIntegerField()
