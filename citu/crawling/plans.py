"""Say what a crawl will cover, before it starts."""

import sqlite3
from collections.abc import Sequence
from urllib.parse import unquote

from citu.crawling.process import parse_seeds
from citu.crawling.scope.coverage import whole_site_seeds
from citu.model.messages import Message
from crawler import CrawlSettings, Seed
from crawler.addresses.sections import is_front


def plan(database: sqlite3.Connection | None, seeds: Sequence[str], settings: CrawlSettings) -> list[Message]:
    """Give a line for each seed and each limit. Nothing is fetched for it. A new project has no database."""
    parsed = parse_seeds(seeds)
    whole = whole_site_seeds(database, parsed, settings) if database else set()
    lines = [_covered(seed, settings, was_whole=seed in whole) for seed in parsed]
    if settings.leave_sites:
        lines.append(Message("scope.plan_other_sites"))
    if settings.include:
        lines.append(Message("scope.plan_include", value=settings.include))
    if settings.exclude:
        lines.append(Message("scope.plan_exclude", value=settings.exclude))
    if settings.since:
        lines.append(Message("scope.plan_since", value=settings.since))
    return list(dict.fromkeys(lines))


def _covered(seed: Seed, settings: CrawlSettings, *, was_whole: bool) -> Message:
    url = seed.url if "\ufffd" in unquote(seed.url) else unquote(seed.url)
    if settings.depth == 0:
        return Message("scope.plan_page", url=url)
    if settings.whole_site or settings.focused or is_front(seed.key):
        return Message("scope.plan_site", site=seed.site)
    if was_whole:
        return Message("scope.plan_site_again", site=seed.site, url=url)
    return Message("scope.plan_section", url=url)
