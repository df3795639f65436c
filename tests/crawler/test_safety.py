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

# A crawl in which every name is 127.0.0.1 without a look-up, and no other connection can be made.
WATCHED_CRAWL = """
import json, socket, sys
from pathlib import Path
from citu.crawling.frontier import StoredFrontier
from citu.store.database import connect
from crawler import CrawlSettings, Seed
from crawler.run import crawl

folder, seed, port = sys.argv[1:]
seen = []

def watch(event, arguments):
    stray = event == "socket.connect" and arguments[1] != ("127.0.0.1", int(port))
    if stray or event == "socket.getaddrinfo":
        seen.append(f"{event} {arguments}")
        raise OSError("not the test's server")
    if event == "socket.bind":
        seen.append(f"{event} {arguments}")

socket.gethostbyname = lambda name: "127.0.0.1"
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

    def run():
        seed = f"http://paper.example.com:{site.port}/"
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


def test_links_and_redirects_reach_neither_files_nor_other_sites(new_site, project, tmp_path):
    site, other = new_site(), new_site()
    other.front()
    local = tmp_path / "local.html"
    local.write_text(site.article("本机文件"), encoding="utf-8")
    site.front(local.as_uri(), other.url, "/to-file", "/to-other")
    site.pages["/robots.txt"] = 302, {"Location": other.url + "robots.txt"}, ""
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
    site.front(
        "/declared", "/undeclared", "/packed", "/hangs", "/loops", "/photo.jpg", "/data", "/gone", "/vip"
    )
    site.pages |= {
        "/declared": large,
        "/undeclared": (200, {"Content-Length": None}, large),
        "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(large.encode())),
        "/hangs": site.hang,
        "/loops": (302, {"Location": "/loops"}, ""),
        "/data": (200, {"Content-Type": "application/json"}, "{}"),
        "/vip": (403, {}, ""),
    }
    assert project.crawl(site.url, max_bytes=100_000, timeout=2).skipped == {
        "too large": 3,
        "not a web page": 2,
        "no answer in time": 1,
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
    assert project.crawl(seed).skipped == {"no trusted secure connection": 1}
    assert site.requests == []

    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    tally = project.crawl(seed, site.url)  # the second is not the name in the certificate
    assert (tally.documents, tally.skipped) == (1, {"no trusted secure connection": 1})


def self_signed(host):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, hashes.SHA256()).public_bytes(pem)
