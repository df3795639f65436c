"""Scrapy's unsafe defaults are off. Every address here is a loopback port that the test has bound."""

import datetime
import gzip
import json
import ssl
import subprocess
import sys
import time
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

ROOT = Path(__file__).parents[2]

# A crawl in which every name but bare.* is 127.0.0.1 without a look-up, and no other connection can be made.
WATCHED_CRAWL = """
import json, socket, sys
from pathlib import Path
from citu.crawling.frontiers.stored import StoredFrontier
from citu.store.database import connect
from crawler import CrawlSettings, Seed
from crawler.run import crawl

folder, seed, port = sys.argv[1:]
seen = []

def resolve(name):
    if name.startswith("bare."):
        raise socket.gaierror(name)
    return "127.0.0.1"

def watch(event, arguments):
    caller = sys._getframe(1).f_code.co_qualname if event.startswith("socket.") else ""
    if caller.endswith("socketpair") or caller == "_SocketWaker.__init__":
        return  # on Windows, the pairs by which asyncio and Twisted wake themselves are made over loopback
    stray = event == "socket.connect" and arguments[1] != ("127.0.0.1", int(port))
    if stray or event == "socket.getaddrinfo":
        seen.append(f"{event} {arguments}")
        raise OSError("not the test's server")
    if event == "socket.bind":
        seen.append(f"{event} {arguments}")

socket.gethostbyname = resolve
sys.addaudithook(watch)
with connect(Path(folder), create=True) as database:
    frontier, seeds = StoredFrontier(database), [Seed.parse(seed)]
    frontier.sow(seeds)
    crawl(seeds, CrawlSettings(delay=0), frontier)
print(json.dumps(seen))
"""


@pytest.fixture
def watched_crawl(project, site, monkeypatch, tmp_path):
    """Gives the sockets that the crawl bound, and the other servers that it tried to reach."""
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("TLDEXTRACT_CACHE", str(tmp_path / "suffixes"))

    def run(host="paper.example.com"):
        seed = f"http://{host}:{site.port}/"
        command = [sys.executable, "-c", WATCHED_CRAWL, project.folder, seed, str(site.port)]
        return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)

    return run


def test_nothing_listens_and_no_suffix_list_is_downloaded(site, project, watched_crawl):
    site.pages["/"] = 200, {"Set-Cookie": "a=b; Domain=example.com"}, site.article("首篇", "/a")
    site.pages["/a"] = lambda request: site.article(f"饼干{request.headers['Cookie']}")
    assert watched_crawl() == []
    assert [document.title for document in project.documents()] == ["首篇", "饼干a=b"]


def test_only_the_seeds_own_host_may_be_private(site, project, watched_crawl):
    site.front(f"http://inner.paper.example.com:{site.port}/linked", "/moved")
    site.pages["/moved"] = 302, {"Location": f"http://www.paper.example.com:{site.port}/redirected"}, ""
    watched_crawl()
    assert site.paths == ["/robots.txt", "/", "/moved"]
    assert project.tally().skipped == {"at a private address": 2}


def test_a_seed_that_has_no_address_is_tried_under_www_and_checked_there(site, project, watched_crawl):
    assert watched_crawl("bare.example.com") == []
    assert project.tally().advice.startswith("www.bare.example.com is on a private network.")
    assert site.requests == []


def test_links_and_redirects_reach_neither_files_nor_other_sites(new_site, project, tmp_path):
    site, other = new_site(), new_site()
    other.front()
    local = tmp_path / "local.html"
    local.write_text(site.article("本机文件"), encoding="utf-8")
    site.front(local.as_uri(), other.url, "/to-file", "/to-other")
    site.pages["/robots.txt"] = 302, {"Location": other.url + "robots.txt"}, ""
    other.pages["/robots.txt"] = "User-agent: *\nDisallow: /"  # the seed's host, but not the seed's port
    site.pages["/to-file"] = 302, {"Location": local.as_uri()}, ""
    site.pages["/to-other"] = 302, {"Location": other.url}, ""
    tally = project.crawl(site.url)
    assert (tally.documents, tally.skipped) == (1, {"redirects to another site": 2})
    assert other.requests == []


def test_a_seed_may_not_redirect_off_site(new_site, project):
    site, other = new_site(), new_site()
    site.pages["/"] = 301, {"Location": other.url}, ""
    assert f"redirects to another site ({other.url})" in project.crawl(site.url).advice
    assert other.requests == []


def test_a_slow_robots_txt_holds_for_every_seed_and_redirect(site, project):
    def robots(_):
        time.sleep(0.5)
        return "User-agent: *\nDisallow: /closed"

    site.pages |= {"/robots.txt": robots, "/": (302, {"Location": "/closed/last"}, "")}
    tally = project.crawl(*(f"{site.url}closed/{number}" for number in range(10)), site.url)
    assert site.paths == ["/robots.txt", "/"]
    assert tally.skipped == {"forbidden by robots.txt": 11}
    assert "robots.txt" in tally.advice


def test_oversized_hanging_and_looping_pages_end_in_skips(site, project):
    large = site.article("长文") + " " * 200_000
    troubles = "declared undeclared packed hangs drips loops nowhere cut photo.jpg data gone vip"
    site.front(*troubles.split())

    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while not site.closing.wait(0.1):
            request.wfile.write(b" ")
        return ""

    site.pages |= {
        "/declared": large,
        "/undeclared": (200, {"Content-Length": None}, large),
        "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(large.encode())),
        "/hangs": site.hang,
        "/drips": drip,
        "/nowhere": (302, {"Location": "http://[/"}, ""),
        "/cut": (200, {"Content-Length": 9999}, site.article("半篇")),
        "/loops": (302, {"Location": "/loops"}, ""),
        "/data": (200, {"Content-Type": "application/json"}, "{}"),
        "/vip": (403, {}, ""),
    }
    assert project.crawl(site.url, max_bytes=100_000, timeout=2).skipped == {
        "too large": 3,
        "not a web page": 2,
        "no answer in time": 2,
        "site unreachable": 2,
        "too many redirects": 1,
        "page not found": 1,
        "refused by the site": 1,
    }
    assert "/photo.jpg" not in site.paths


def test_a_certificate_must_be_trusted(new_site, project, tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    pem.write_bytes(self_signed("localhost"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    site = new_site(tls)
    site.front()
    seed = f"https://localhost:{site.port}/"
    assert project.crawl(seed).skipped == {"certificate not trusted": 1}
    assert site.requests == []

    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    # The first is typed without its scheme, and the second is not the name in the certificate.
    tally = project.crawl(f"localhost:{site.port}", site.url)
    assert (tally.documents, tally.skipped) == (1, {"certificate for another name": 1})


def test_a_seed_follows_its_redirect_to_https_and_www_through_the_proxy(
    new_site, project, tmp_path, monkeypatch
):
    pem = tmp_path / "paper.pem"
    pem.write_bytes(self_signed("www.paper.example.com"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    proxy = new_site()
    proxy.tunnel = tls
    for name, value in {
        "http_proxy": proxy.url,
        "https_proxy": proxy.url,
        "no_proxy": "",
        "SSL_CERT_FILE": pem,
    }.items():
        monkeypatch.setenv(name, str(value))
    proxy.pages |= {
        "http://paper.example.com/": (301, {"Location": "https://www.paper.example.com/"}, ""),
        # robots.txt holds where it has moved to, but a proxy is no way into the user's own network.
        "http://paper.example.com/robots.txt": (302, {"Location": f"http://127.1:{proxy.port}/inner"}, ""),
        "/robots.txt": (302, {"Location": "http://files.example.net/rules"}, ""),
        "http://files.example.net/rules": "User-agent: citu\nDisallow: /closed",
    }
    proxy.front("/closed")
    assert project.crawl("paper.example.com", delay=0).skipped == {"forbidden by robots.txt": 1}
    assert [document.url for document in project.documents()] == ["https://www.paper.example.com/"]
    assert not any("inner" in path for path in proxy.paths)


def self_signed(host):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, hashes.SHA256()).public_bytes(pem)
