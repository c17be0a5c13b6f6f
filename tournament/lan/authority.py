"""The venue's own certificate authority, which can vouch only for the venue's names and for private addresses.

Devices trust its root. Not all of them heed the limits written in a root, but all heed those in a certificate below
it. So the root signs one issuer with the same limits, and its key is never stored.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tournament.flushing import put_in_place

_PRIVATE = [ip_network(block) for block in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8")]
_EARLY = timedelta(days=30)  # with no internet, a tablet's clock drifts
_AUTHORITY_LASTS = timedelta(days=20 * 365)
_SERVER_LASTS = timedelta(days=365)  # with the early start, within the 398 days that the strictest browsers allow
_FOR_SERVERS = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])

_Key = ec.EllipticCurvePrivateKey


@dataclass(frozen=True)
class Authority:
    key: _Key  # the issuer's
    issuer: x509.Certificate
    root: x509.Certificate

    @classmethod
    def make(cls, label: str, names: Iterable[str], now: datetime) -> "Authority":
        # Browsers confuse two authorities of one name, and a venue may start afresh.
        title = f"{label} {secrets.token_hex(2).upper()}"
        permitted = [*map(x509.DNSName, names), *map(x509.IPAddress, _PRIVATE)]
        root_key, key = _new_key(), _new_key()

        def certify(name: str, subject: _Key, below: int) -> x509.Certificate:
            return (
                _draft(name, subject, title, root_key, now, _AUTHORITY_LASTS)
                .add_extension(x509.BasicConstraints(ca=True, path_length=below), critical=True)
                .add_extension(_usage(authority=True), critical=True)
                .add_extension(x509.NameConstraints(permitted, None), critical=True)
                .sign(root_key, hashes.SHA256())
            )

        return cls(key, issuer=certify(f"{title} issuer", key, 0), root=certify(title, root_key, 1))

    @classmethod
    def read(cls, path: Path) -> "Authority":
        """Raises ValueError if the file is damaged."""
        key, (issuer, root) = read_key_and_chain(path)
        return cls(key, issuer, root)

    def write(self, path: Path) -> None:
        write_key_and_chain(path, self.key, [self.issuer, self.root])

    @property
    def title(self) -> str:
        return _common_name(self.root)

    def fingerprints(self) -> dict[str, str]:
        """Windows shows only the SHA-1 of a certificate."""
        kinds = {"SHA-256": hashes.SHA256(), "SHA-1": hashes.SHA1()}
        return {name: self.root.fingerprint(kind).hex(" ").upper() for name, kind in kinds.items()}

    def covers(self, host: str) -> bool:
        permitted = self.issuer.extensions.get_extension_for_class(x509.NameConstraints).value.permitted_subtrees or []
        if address := as_an_address(host):
            return any(address in ip_network(limit.value) for limit in permitted if isinstance(limit, x509.IPAddress))
        return x509.DNSName(host) in permitted

    def issue(self, hosts: Iterable[str], now: datetime) -> tuple[_Key, x509.Certificate]:
        """Returns a new key for the server, and its certificate."""
        key = _new_key()
        names = [x509.IPAddress(ip) if (ip := as_an_address(host)) else x509.DNSName(host) for host in sorted(hosts)]
        certificate = (
            _draft("Deadbutton server", key, _common_name(self.issuer), self.key, now, _SERVER_LASTS)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(_usage(authority=False), critical=True)
            .add_extension(x509.SubjectAlternativeName(names), critical=False)
            .sign(self.key, hashes.SHA256())
        )
        return key, certificate


def as_an_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _new_key() -> _Key:
    return ec.generate_private_key(ec.SECP256R1())


def _draft(name: str, key: _Key, by: str, signer: _Key, now: datetime, lasts: timedelta) -> x509.CertificateBuilder:
    draft = (
        x509.CertificateBuilder()
        .subject_name(_name(name))
        .issuer_name(_name(by))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _EARLY)
        .not_valid_after(now + lasts)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )
    return draft if key is signer else draft.add_extension(_FOR_SERVERS, critical=False)  # a root may name no purpose


def _name(common: str) -> x509.Name:
    parts = {NameOID.ORGANIZATION_NAME: "Deadbutton", NameOID.COMMON_NAME: common}
    return x509.Name([x509.NameAttribute(kind, value) for kind, value in parts.items()])


def _common_name(certificate: x509.Certificate) -> str:
    return str(certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)


def _usage(*, authority: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=authority,
        crl_sign=authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )


def read_key_and_chain(path: Path) -> tuple[_Key, list[x509.Certificate]]:
    """Raises ValueError if the file is damaged."""
    text = path.read_bytes()
    key, chain = load_pem_private_key(text, None), x509.load_pem_x509_certificates(text)
    if not isinstance(key, _Key) or key.public_key() != chain[0].public_key():
        raise ValueError("The key is not the certificate's.")
    return key, chain


def write_key_and_chain(path: Path, key: _Key, chain: list[x509.Certificate]) -> None:
    """Writes one file, so that no reader can see a new key with an old certificate."""
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        draft.write_bytes(secret + b"".join(certificate.public_bytes(Encoding.PEM) for certificate in chain))
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
