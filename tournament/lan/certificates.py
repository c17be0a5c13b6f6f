"""Keeps the venue's authority and the server's certificate in a folder."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from cryptography import x509
from filelock import FileLock

from tournament.lan.authority import Authority, as_an_address, read_key_and_chain, write_key_and_chain

_RENEW_WITHIN = timedelta(days=60)


class Certificates:
    def __init__(self, folder: Path, label: str, hosts: Iterable[str], now: datetime) -> None:
        """Makes an authority for these hosts unless there is one. Raises ValueError if that one is damaged."""
        self.server_file = folder / "server.pem"
        kept = folder / "authority.pem"
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / "lock"):
            if not kept.exists():
                Authority.make(label, [host for host in hosts if not as_an_address(host)], now).write(kept)
        self.authority = Authority.read(kept)

    def renew(self, hosts: Iterable[str], now: datetime) -> None:
        """Issues a new certificate unless the present one will do for these hosts.

        Those beyond the authority's limits are left out, since one of them would spoil it for all.
        """
        wanted = set(filter(self.authority.covers, hosts))
        # A computer that has lost the date must not issue a certificate that expired years ago.
        now = max(now, self.authority.root.not_valid_before_utc)
        if not self._will_do(wanted, now):
            key, certificate = self.authority.issue(wanted, now)
            write_key_and_chain(self.server_file, key, [certificate, self.authority.issuer])

    def _will_do(self, hosts: set[str], now: datetime) -> bool:
        try:
            _key, (certificate, issuer) = read_key_and_chain(self.server_file)
        except (FileNotFoundError, ValueError):
            return False
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        return (
            issuer == self.authority.issuer
            and hosts <= {str(name.value) for name in names}
            and certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc - _RENEW_WITHIN
        )
