"""Open HTTPS connections as browsers do: with the system's roots, to old servers too, and always verified."""

import ssl
import sys
from contextlib import suppress
from functools import cached_property

import certifi
from cryptography import x509
from OpenSSL import SSL, crypto
from scrapy.core.downloader.handlers import http11
from scrapy.crawler import Crawler
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.protocols.tls import TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from twisted.web.http_headers import InvalidHeaderName
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from crawler.addresses.sites import is_address
from crawler.fetching.failures import BadCertificate
from crawler.outcomes import Reason

_CODES = SSL.X509VerificationCodes
_REASONS = {
    _CODES.ERR_CERT_HAS_EXPIRED: Reason.CERTIFICATE_DATE,
    _CODES.ERR_CERT_NOT_YET_VALID: Reason.CERTIFICATE_DATE,
    _CODES.ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY: Reason.CERTIFICATE_CHAIN,
    _CODES.ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE: Reason.CERTIFICATE_CHAIN,
}


@implementer(IPolicyForHTTPS)
class Trust:
    """The certificates that a crawl believes in. They are loaded for its first https address."""

    @cached_property
    def context(self) -> SSL.Context:
        context = SSL.Context(SSL.TLS_CLIENT_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.set_options(SSL.OP_ALL | SSL.OP_NO_COMPRESSION | SSL.OP_LEGACY_SERVER_CONNECT)
        context.set_default_verify_paths()  # Linux's roots, and SSL_CERT_FILE
        context.load_verify_locations(certifi.where())  # Windows holds only those that it has needed
        store = context.get_cert_store()
        assert store
        for root in system_roots():
            with suppress(crypto.Error):
                store.add_cert(crypto.load_certificate(crypto.FILETYPE_ASN1, root))
        return context

    def admit(self, intermediates: list[x509.Certificate]) -> bool:
        """Use these to complete chains, if the first leads through the others to a trusted root.

        OpenSSL ends a chain only at a self-signed certificate, and none gets in that was not trusted before.
        """
        store = self.context.get_cert_store()
        assert store
        first, *others = map(crypto.X509.from_cryptography, intermediates)
        try:
            chain = crypto.X509StoreContext(store, first, others).get_verified_chain()
        except crypto.X509StoreContextError:
            return False
        for certificate in chain:
            store.add_cert(certificate)
        return True

    def creatorForNetloc(self, hostname: bytes, port: int) -> "_Handshake":
        return _Handshake(self.context, hostname.decode("ascii").rstrip("."))


TRUST = Trust()
"""One for the process, as the reactor is."""


def system_roots() -> list[bytes]:
    """Give the roots that OpenSSL does not find by itself.

    truststore would leave the whole check to the system, which fetches what a certificate names past our guards.
    """
    roots: list[bytes] = []
    if sys.platform == "win32":  # wassima would add the stores of personal and intermediate certificates
        for root, encoding, uses in ssl.enum_certificates("ROOT"):
            if encoding == "x509_asn" and (uses is True or ssl.Purpose.SERVER_AUTH.oid in (uses or ())):
                roots.append(root)
    elif sys.platform == "darwin":
        import wassima

        roots = wassima.root_der_certificates()
    return roots


@implementer(IOpenSSLClientConnectionCreator)
class _Handshake:
    def __init__(self, context: SSL.Context, host: str) -> None:
        self._context, self._host = context, host

    def clientConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        def verify(_: SSL.Connection, certificate: crypto.X509, code: int, depth: int, is_valid: int) -> bool:
            if is_valid and (depth or self._is_named_in(certificate)):
                return True
            reason = Reason.CERTIFICATE_NAME if is_valid else _REASONS.get(code, Reason.CERTIFICATE)
            fault = BadCertificate(reason, crypto.dump_certificate(crypto.FILETYPE_ASN1, certificate))
            tlsProtocol.failVerification(Failure(fault))  # type: ignore[no-untyped-call]
            return False

        connection = SSL.Connection(self._context)
        if not is_address(self._host):
            connection.set_tlsext_host_name(self._host.encode())
        connection.set_verify(SSL.VERIFY_PEER, verify)
        return connection

    def _is_named_in(self, certificate: crypto.X509) -> bool:
        verify = verify_certificate_ip_address if is_address(self._host) else verify_certificate_hostname
        try:
            verify(certificate.to_cryptography(), self._host)
        except (CertificateError, VerificationError, ValueError):
            return False
        return True


class Downloads(http11.HTTP11DownloadHandler):
    """Scrapy's handler for http and https, with our trust. It skips a header whose name is not one."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._contextFactory = TRUST  # type: ignore[assignment]
        http11._LenientHTTPClientParser.headerReceived = _take_header  # type: ignore[method-assign, assignment]


def _take_header(self: http11._LenientHTTPClientParser, name: bytes, value: bytes) -> None:
    with suppress(InvalidHeaderName):
        super(http11._LenientHTTPClientParser, self).headerReceived(name.rstrip(), value)  # type: ignore[no-untyped-call]
