"""The sample site, an invented city's newspaper, and files to practise on. A language model wrote both."""

from citu.sample.server import serve
from citu.sample.stories import Story, articles

SITE = "澜川日报"
"""The site's lasting name, for `citu.crawling.start`: its port differs from run to run."""

__all__ = ["SITE", "Story", "articles", "serve"]
