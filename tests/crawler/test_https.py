"""HTTPS as browsers do it, against an authority of the tests' own."""

import asyncio
import datetime
import os
import socket
import ssl
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs7
from OpenSSL import SSL
from scrapy import Request
from twisted.internet.defer import succeed

from citu import crawling
from citu.store.database import connect
from crawler.fetching import guards, tls
from crawler.fetching.failures import Refused

PEM, DER = serialization.Encoding.PEM, serialization.Encoding.DER


class Certificate:
    """A site's if its name has a dot or is localhost, and otherwise an authority's."""

    def __init__(self, name, issuer=None, issuer_at=None, days=1):
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
        issuer = issuer or self
        end = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days)
        start = end - datetime.timedelta(9)
        builder = x509.CertificateBuilder(issuer.name, self.name, self.key.public_key(), 1, start, end)
        if "." in name or name == "localhost":
            builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
        else:
            builder = builder.add_extension(x509.BasicConstraints(True, None), True)
        if issuer_at:
            method = x509.AuthorityInformationAccessOID.CA_ISSUERS
            access = x509.AccessDescription(method, x509.UniformResourceIdentifier(issuer_at))
            builder = builder.add_extension(x509.AuthorityInformationAccess([access]), False)
        self.signed = builder.sign(issuer.key, hashes.SHA256())
        self.der, self.pem = self.signed.public_bytes(DER), self.signed.public_bytes(PEM)

    def server(self, folder):
        secret = self.key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        (folder / "server.pem").write_bytes(secret + self.pem)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "server.pem")
        return context


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = Certificate("Root")
    (tmp_path / "root.pem").write_bytes(root.pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "root.pem"))
    return root


def reasons(project):
    with connect(project.folder) as database:
        return {skip.url: skip.reason for skip in crawling.skips(database)}


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
def test_each_failure_is_named_and_only_a_trusted_chain_is_completed(new_site, project, root, tmp_path):
    authority, private = new_site(), new_site()
    at = f"http://localhost:{authority.port}/"
    upper = Certificate("Upper", root)
    lower = Certificate("Lower", upper, at + "upper.p7c")
    plain, hidden, closed = (Certificate(name, root) for name in ("Plain", "Hidden", "Closed"))
    rogue, false_root = Certificate("Rogue"), Certificate("Root")
    forged = Certificate("Forged", false_root, at + "root.crt")
    authority.front()
    authority.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/lower.crt": lower.der,
        "/upper.p7c": pkcs7.serialize_certificates([root.signed, upper.signed], DER),
        "/plain.pem": plain.pem,
        "/rogue.crt": rogue.der,
        "/forged.crt": forged.der,
        "/root.crt": false_root.der,
        "/closed.crt": closed.der,
        "/moved.crt": (302, {"Location": private.url}, ""),
    }
    private.pages["/"] = hidden.der
    unknown = "issuer of the certificate unknown"
    cases = [
        (Certificate("localhost", root), None),
        (Certificate("localhost", lower, at + "lower.crt"), None),
        (Certificate("localhost", plain, at + "plain.pem"), None),
        (Certificate("localhost", rogue, at + "rogue.crt"), unknown),
        (Certificate("localhost", forged, at + "forged.crt"), unknown),
        (Certificate("localhost", closed, at + "closed.crt"), unknown),
        (Certificate("localhost", hidden, private.url), unknown),
        (Certificate("localhost", hidden, at + "moved.crt"), unknown),
        (Certificate("localhost", hidden), unknown),
        (Certificate("localhost"), "certificate not trusted"),
        (Certificate("localhost", root, days=-1), "certificate expired or not yet valid"),
        (Certificate("localhost", root, days=20), "certificate expired or not yet valid"),
        (Certificate("other.example", root), "certificate for another name"),
        (Certificate("other.example", lower, at + "lower.crt"), "certificate for another name"),
    ]
    servers = [(certificate.server(tmp_path), reason) for certificate, reason in cases]
    old, picky = (Certificate("localhost", root).server(tmp_path) for _ in range(2))
    old.set_ciphers("ALL:@SECLEVEL=0")
    old.minimum_version = old.maximum_version = ssl.TLSVersion.TLSv1
    picky.maximum_version, picky.verify_mode = ssl.TLSVersion.TLSv1_2, ssl.CERT_REQUIRED
    if os.name == "nt":  # where a refusal late in the handshake arrives as a broken connection
        picky.set_ciphers("aNULL:@SECLEVEL=0")
    expected = {}
    for server, reason in [*servers, (old, "outdated encryption"), (picky, "secure connection refused")]:
        site = new_site(server)
        site.front()
        expected[f"https://localhost:{site.port}/"] = reason
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_plainly, args=(listener,), daemon=True).start()
        expected[f"https://localhost:{listener.getsockname()[1]}/"] = "no https at this address"
        assert project.crawl(at, *expected).documents == 4
    assert reasons(project) == {url: reason for url, reason in expected.items() if reason}
    assert private.requests == [] and "/closed.crt" not in authority.paths


def answer_plainly(listener):
    with suppress(OSError):
        while True:
            with listener.accept()[0] as connection:
                connection.recv(65536)
                connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")


def test_a_server_without_secure_renegotiation_is_taken():
    """Its greeting is written by hand, as OpenSSL always sends the extension."""
    hello = b"\x03\x03" + bytes(range(32)) + b"\x00" + b"\xc0\x2f" + b"\x00"
    message = b"\x02" + len(hello).to_bytes(3) + hello

    def greet(context):
        connection = SSL.Connection(context)
        connection.set_connect_state()
        with suppress(SSL.WantReadError):
            connection.do_handshake()
        connection.bio_write(b"\x16\x03\x03" + len(message).to_bytes(2) + message)
        connection.do_handshake()

    with pytest.raises(SSL.Error, match="legacy renegotiation"):
        greet(SSL.Context(SSL.TLS_CLIENT_METHOD))
    with pytest.raises(SSL.WantReadError):  # it waits for the certificate
        greet(tls.Trust().context)


def test_windows_roots_count_if_they_are_for_servers(monkeypatch):
    any_use, servers, code = (Certificate(name) for name in ("Any", "Servers", "Code"))
    stores = {
        "ROOT": [
            (b"damaged", "x509_asn", True),
            (any_use.der, "x509_asn", True),
            (servers.der, "x509_asn", {"1.3.6.1.5.5.7.3.1"}),
            (code.der, "x509_asn", {"1.3.6.1.5.5.7.3.3"}),
        ]
    }
    monkeypatch.setattr(ssl, "enum_certificates", stores.get, raising=False)
    monkeypatch.setattr(tls, "sys", SimpleNamespace(platform="win32"))
    trust = tls.Trust()
    admitted = [trust.admit([Certificate("Below", root).signed]) for root in (any_use, servers, code)]
    assert admitted == [True, True, False]


def test_a_header_name_with_a_space_costs_only_that_header(site, project):
    site.pages["/"] = 302, {"X Powered By": "a", "Location ": "/a"}, ""
    site.pages["/a"] = 200, {"Cache Control": "no", "X-(a)": "b", "": "c"}, site.article("首篇")
    assert project.crawl(site.url).documents == 1


@pytest.mark.parametrize(
    ("host", "answer", "is_public"),
    [
        ("paper.example", "198.18.0.7", True),
        ("paper.example", "198.19.255.254", True),
        ("paper.example", "127.0.0.1", False),
        ("198.18.0.7", None, False),
    ],
)
def test_a_name_that_a_proxy_resolves_into_its_own_range_is_public(monkeypatch, host, answer, is_public):
    """The guard stands alone here, with no downloader behind it."""
    import twisted.internet

    resolver = SimpleNamespace(resolve=lambda _: succeed(answer))
    monkeypatch.setattr(twisted.internet, "reactor", resolver, raising=False)
    monkeypatch.setattr(guards, "maybe_deferred_to_future", lambda deferred: deferred)
    guard = guards.AddressGuard(SimpleNamespace(spider=SimpleNamespace(doors=set())))
    try:
        asyncio.run(guard.process_request(Request(f"http://{host}/")))
    except Refused:
        assert not is_public
    else:
        assert is_public
