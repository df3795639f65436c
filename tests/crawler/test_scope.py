import pytest

from crawler import CrawlSettings, Seed
from crawler.addresses.scope import Scope


@pytest.mark.parametrize(
    ("typed", "url", "site"),
    [
        (" www.Example.com/news#top ", "http://www.example.com/news", "example.com"),
        ("localhost:8000", "http://localhost:8000/", "localhost:8000"),
        ("https://example.com:443/新闻", "https://example.com:443/%E6%96%B0%E9%97%BB", "example.com"),
    ],
)
def test_seeds_are_taken_as_typed(typed, url, site):
    assert Seed.parse(typed) == Seed(url, site)


@pytest.mark.parametrize(
    "typed",
    ["", "http://", "file:///a.html", "ftp://example.com", "two words", "a.com:99999", "http://a..com"],
)
def test_other_text_is_no_seed(typed):
    with pytest.raises(ValueError, match="is not a web address"):
        Seed.parse(typed)


@pytest.mark.parametrize("setting", [{"max_pages": 0}, {"depth": -1}, {"delay": -1}, {"delay": float("nan")}])
def test_senseless_settings_are_refused(setting):
    with pytest.raises(ValueError, match="must be"):
        CrawlSettings(**setting)


@pytest.mark.parametrize(
    ("seed", "url", "key"),
    [
        ("www.example.com", "https://example.com/a?y=2&x=1", "example.com/a?x=1&y=2"),
        ("www.example.com", "http://news.example.com", "news.example.com/"),
        ("example.com", "http://example.com/a?utm_source=x&id=7&spm=1.2&from=timeline", "example.com/a?id=7"),
        ("example.com", "http://example.com/a.jsp;jsessionid=0AF?PHPSESSID=1", "example.com/a.jsp"),
        ("example.com", f"http://example.com/(S({'k' * 24}))/a.aspx", "example.com/a.aspx"),
        ("example.com", "http://example.com/a?from=20&sid=3", "example.com/a?from=20&sid=3"),
        ("www.example.com", "http://notexample.com/", None),
        ("www.example.com", "http://example.com:8080/", None),
        ("www.example.com", "http://user@example.com/", None),
        ("www.example.com", "ftp://example.com/", None),
        ("news.example.com", "http://www.example.com/", None),
        ("www.gov.cn", "http://www.gov.cn/a", "gov.cn/a"),
        ("www.gov.cn", "http://example.gov.cn/a", None),
    ],
)
def test_a_site_is_its_host_and_subdomains(seed, url, key):
    link = Scope([Seed.parse(seed)]).link(url)
    assert (link and link.key) == key
