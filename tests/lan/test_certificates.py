"""What the venue's authority can vouch for, as OpenSSL judges it in a handshake, and when certificates are renewed."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from tournament.lan.authority import read_key_and_chain, write_key_and_chain
from tournament.lan.certificates import Certificates

NAME = "deadbutton-b2b2.local"
NOW = datetime.now(UTC)


@pytest.fixture
def kept(tmp_path):
    return Certificates(tmp_path / "https", "deadbutton-b2b2", [NAME, "localhost", "8.8.8.8"], NOW)


def shake_hands(kept, host):
    """Connects, in memory, a client that trusts only the venue's root to a server with the present certificate."""
    trusting = ssl.create_default_context(cadata=kept.authority.root.public_bytes(Encoding.DER))
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(kept.server_file)
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = trusting.wrap_bio(down, up, server_hostname=host), serving.wrap_bio(up, down, server_side=True)
    for side in (client, server):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()


def sign_regardless(kept, host):
    key, certificate = kept.authority.issue([host], NOW)
    write_key_and_chain(kept.server_file, key, [certificate, kept.authority.issuer])


def present(kept):
    return read_key_and_chain(kept.server_file)[1][0]


@pytest.mark.parametrize("host", [NAME, "localhost", "10.1.2.3", "172.31.0.9", "192.168.1.20", "127.0.0.1"])
def test_it_vouches_for_the_venues_names_and_private_addresses(kept, host):
    sign_regardless(kept, host)
    shake_hands(kept, host)


@pytest.mark.parametrize("host", ["bank.example", "printer.local", f"x{NAME}", "8.8.8.8", "172.32.0.1", "2001:db8::1"])
def test_a_certificate_that_it_signs_for_anything_else_is_rejected(kept, host):
    sign_regardless(kept, host)
    with pytest.raises(ssl.SSLCertVerificationError, match="permitted subtree violation"):
        shake_hands(kept, host)
    kept.server_file.unlink()  # and the server never asks for one
    kept.renew([NAME, host], NOW)
    shake_hands(kept, NAME)


def test_the_only_key_kept_is_private_and_is_limited_below_the_root(kept):
    kept.renew([NAME], NOW)
    folder, authority = kept.server_file.parent, kept.authority
    assert [path.stat().st_mode & 0o077 for path in (folder, *folder.glob("*.pem"))] == [0, 0, 0]
    assert (folder / "authority.pem").read_text().count("BEGIN PRIVATE KEY") == 1
    assert authority.key.public_key() != authority.root.public_key()
    limits = [
        one.extensions.get_extension_for_class(x509.NameConstraints) for one in (authority.root, authority.issuer)
    ]
    assert limits[0] == limits[1]


def test_the_servers_certificate_meets_apples_rules(kept):
    kept.renew([NAME], NOW)
    certificate = present(kept)
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=398)
    purposes = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(purposes) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert certificate.signature_hash_algorithm.name == "sha256"


@pytest.mark.parametrize(
    ("hosts", "days", "renewed"),
    [([NAME], 0, False), ([NAME, "10.0.0.7"], 300, False), ([NAME], 310, True), (["10.0.0.8"], 0, True)],
)
def test_it_is_renewed_for_a_new_address_or_near_its_end(kept, hosts, days, renewed):
    kept.renew([NAME, "10.0.0.7"], NOW)
    before = present(kept)
    kept.renew(hosts, NOW + timedelta(days=days))
    assert (present(kept) != before) == renewed


@pytest.mark.parametrize("years", [-50, 3])
def test_a_wrong_date_leaves_no_useless_certificate_behind(kept, years):
    kept.renew([NAME], NOW + timedelta(days=365 * years))
    if years > 0:
        kept.renew([NAME], NOW)
    shake_hands(kept, NAME)


def test_a_damaged_certificate_or_one_of_an_earlier_authority_is_replaced(kept):
    kept.server_file.write_text("half a file")
    kept.renew([NAME], NOW)
    shake_hands(kept, NAME)
    folder = kept.server_file.parent
    assert Certificates(folder, "other", [], NOW).authority.root == kept.authority.root
    (folder / "authority.pem").unlink()
    afresh = Certificates(folder, "deadbutton-b2b2", [NAME], NOW)
    afresh.renew([NAME], NOW)
    shake_hands(afresh, NAME)
