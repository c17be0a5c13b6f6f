"""TLS on the port that also speaks plain HTTP, so that a room has one address to type and one port to open."""

import logging
from pathlib import Path
from typing import Any

import daphne.server  # noqa: F401 (it installs the reactor)
from cryptography import x509
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from zope.interface import implementer

_log = logging.getLogger(__name__)


def beneath(transport: Any) -> Any:
    """Returns the TCP connection that carries a transport."""
    return transport.transport if isinstance(transport, TLSMemoryBIOProtocol) else transport


@implementer(IOpenSSLServerConnectionCreator)
class Encryption:
    """Serves the key and chain in one PEM file, which may be replaced at any time."""

    def __init__(self, certificate: Path) -> None:
        self._file = certificate
        self._pem = certificate.read_bytes()
        self._context = _context(self._pem)

    def factory(self, plain: Any) -> Any:
        return TLSMemoryBIOFactory(self, False, plain)  # type: ignore[arg-type]

    def serverConnectionForTLS(self, tlsProtocol: Any) -> SSL.Connection:
        try:
            if (pem := self._file.read_bytes()) != self._pem:
                self._pem = pem
                self._context = _context(pem)
        except OSError:  # it is being replaced, or no more files can be opened
            pass
        except (ValueError, SSL.Error):
            _log.error("%s cannot be read, so the certificate from before stays in use.", self._file)
        return SSL.Connection(self._context)


def _context(pem: bytes) -> SSL.Context:
    own, *chain = x509.load_pem_x509_certificates(pem)
    key: Any = load_pem_private_key(pem, None)
    context = SSL.Context(SSL.TLS_SERVER_METHOD)
    context.set_min_proto_version(SSL.TLS1_2_VERSION)
    context.set_mode(SSL.MODE_RELEASE_BUFFERS)  # a tablet's socket is idle nearly all the time
    context.use_certificate(own)
    context.use_privatekey(key)
    for issuer in chain:
        context.add_extra_chain_cert(issuer)
    return context
