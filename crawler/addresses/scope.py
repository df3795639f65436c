"""Which addresses belong to the seeds' sites."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from tldextract import TLDExtract

from crawler.addresses.sites import WEB_SCHEMES, Seed, bare_host, is_address, unusual_port
from crawler.frontier import Link
from crawler.outcomes import Lead

# The bundled suffix list: by default tldextract downloads one.
split_domain = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)

_UNLINKED = Lead()


class Scope:
    """A site is a seed's host, with or without `www.`, and its subdomains, on the seed's port."""

    def __init__(self, seeds: Sequence[Seed], leave_sites: bool = False) -> None:
        self._leave_sites = leave_sites
        self._seeds = {(bare_host(seed.url), unusual_port(seed.url)): seed for seed in seeds}
        # www.gov.cn is one site, but what else ends in .gov.cn is other people's.
        self._parents = {
            host for host, _ in self._seeds if not is_address(host) and split_domain(host).domain
        }

    def link(self, url: str, lead: Lead = _UNLINKED) -> Link | None:
        """None where the address is not on any of the sites."""
        try:
            parts, port = urlsplit(url), unusual_port(url)
            if parts.scheme not in WEB_SCHEMES or parts.username is not None:
                return None
            seed = self._seed(bare_host(url), port)
            if seed is None and self._leave_sites:
                seed = Seed.parse(url)  # names the site, and vouches for nothing
            return (
                replace(seed.link(url), link_text=lead.text, role=lead.role, date=lead.date) if seed else None
            )
        except ValueError:
            return None

    def _seed(self, host: str, port: int | None) -> Seed | None:
        if seed := self._seeds.get((host, port)):
            return seed
        while host := host.partition(".")[2]:
            if host in self._parents and (seed := self._seeds.get((host, port))):
                return seed
        return None
