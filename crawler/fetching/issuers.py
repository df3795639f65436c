"""Fetch the intermediate certificates that a server leaves out, as browsers do (RFC 5280, 4.2.2.1)."""

import asyncio
from contextlib import suppress

from cryptography import x509
from cryptography.hazmat.primitives.serialization import pkcs7
from scrapy import Request
from scrapy.crawler import Crawler

from crawler.fetching.failures import bad_certificate
from crawler.fetching.guards import Guard
from crawler.fetching.tls import TRUST
from crawler.outcomes import Reason

MAX_MISSING = 3
"""Certificates between a site's and its root. Public chains have one or two."""
MAX_BYTES = 2**16

_FORMATS = (
    lambda data: [x509.load_der_x509_certificate(data)],
    x509.load_pem_x509_certificates,
    pkcs7.load_der_pkcs7_certificates,
)


class IssuerFinder(Guard):
    """Sends a request again once its server's chain is complete."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._searches: dict[bytes, asyncio.Task[bool]] = {}

    async def process_exception(self, request: Request, exception: Exception) -> Request | None:
        fault = bad_certificate(exception)
        if (
            not fault
            or fault.reason is not Reason.CERTIFICATE_CHAIN
            or request.meta.get("mended") == request.url
        ):
            return None
        if fault.certificate not in self._searches:
            self._searches[fault.certificate] = asyncio.create_task(
                self._complete(fault.certificate, request.url)
            )
        if not await asyncio.shield(self._searches[fault.certificate]):
            return None
        return request.replace(meta=request.meta | {"mended": request.url}, dont_filter=True)

    async def _complete(self, orphan: bytes, url: str) -> bool:
        found: list[x509.Certificate] = []
        # Whatever a stranger's certificate or its address holds, the chain only stays incomplete.
        with suppress(Exception):
            async with asyncio.timeout(self.crawler.settings.getfloat("DOWNLOAD_TIMEOUT")):
                certificate = x509.load_der_x509_certificate(orphan)
                while len(found) < MAX_MISSING and (issuer := await self._issuer(certificate, url)):
                    found.append(certificate := issuer)
                    if TRUST.admit(found):
                        return True
        return False

    async def _issuer(self, certificate: x509.Certificate, url: str) -> x509.Certificate | None:
        access = certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value
        addresses = (
            str(entry.access_location.value)
            for entry in access
            if entry.access_method == x509.oid.AuthorityInformationAccessOID.CA_ISSUERS
        )
        for address in [address for address in addresses if address.startswith("http")][:2]:
            with suppress(Exception):
                request = Request(address, meta={"needed_by": url, "download_maxsize": MAX_BYTES})
                response = await self.crawler.engine.download_async(request)
                for candidate in _certificates(response.body):
                    if candidate.subject == certificate.issuer:
                        return candidate
        return None


def _certificates(data: bytes) -> list[x509.Certificate]:
    for load in _FORMATS:
        with suppress(ValueError):
            return load(data)
    return []
