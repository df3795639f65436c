"""Tell from its plain reading whether a page needs a browser. This loads no Playwright."""

from crawler.addresses.tracking import route_of
from crawler.frontier import Page
from crawler.outcomes import NoArticle, Reason

_MAY_LIST = (Reason.LIST, Reason.TOO_SHORT, Reason.NOT_CHINESE)


def may_list(page: Page) -> bool:
    """Tell whether the page is neither an article nor an obstacle."""
    return isinstance(page.content, NoArticle) and page.content.reason in _MAY_LIST


def is_shell(page: Page) -> bool:
    """Tell whether scripts draw the page itself. No server sees the route in an address."""
    return page.content == NoArticle(Reason.SCRIPTED) or (may_list(page) and bool(route_of(page.link.url)))


def is_paged_list(page: Page) -> bool:
    """Tell whether the page was read, and only its further pages need scripts."""
    return page.scripted_pager and may_list(page) and not is_shell(page)
