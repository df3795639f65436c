"""Talk to a server that has OpenAI's chat interface, as Ollama, llama.cpp and most hosted models do."""

import asyncio
import ipaddress
import json
import os
import ssl
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

import aiohttp
import certifi
from anyio.from_thread import start_blocking_portal
from yarl import URL

from citu.model.errors import UserError
from citu.model.messages import Message

KEY_VARIABLE = "CITU_API_KEY"
"""It is our own, so that a key that was set for another program goes to no server unawares."""
TIMEOUT = 120.0
"""Seconds for one answer."""
TRIES, LONGEST_PAUSE = 4, 60
"""For a server that is busy, and the seconds that it may ask us to wait."""
LONGEST_REPLY = 1_000_000
_SHORTEST_SECRET = 8
"""Local servers take any word for a key, and striking that out would spoil their answers."""
_ENDPOINT = "/chat/completions"


class NoAnswerError(UserError):
    """This question got no answer that can be used, but the next one may."""


class ChatServer:
    def __init__(self, url: str, model: str, key: str | None = None, timeout: float | None = None) -> None:
        timeout = TIMEOUT if timeout is None else timeout
        self._url, self.model, self._timeout = _endpoint(url.strip()), model.strip(), timeout
        self._key = (key or os.environ.get(KEY_VARIABLE, "")).strip()
        self._takes_schema = True
        if not self.model or not self.model.isprintable():
            raise UserError("naming.no_model")
        if not (self._key.isascii() and self._key.isprintable()):
            raise UserError("naming.odd_key")
        if not 0 < timeout < float("inf"):
            raise UserError("naming.timeout_range")

    @property
    def place(self) -> str:
        """The scheme, the host and the port. The rest of an address may hold a secret."""
        return str(self._url.origin())

    @property
    def is_local(self) -> bool:
        """Whether the address itself says that this is the user's computer. No name is looked up."""
        with suppress(ValueError):
            return ipaddress.ip_address(self._url.raw_host or "").is_loopback
        return self._url.raw_host == "localhost"

    def ask(self, question: str, schema: Mapping[str, object], waiting: Callable[[], None]) -> str:
        """Give the model's answer. `waiting` is called often meanwhile, and ends the request by raising.

        The request has a thread of its own, since a notebook already runs an event loop in the caller's.
        """
        with start_blocking_portal() as portal:
            answer = portal.start_task_soon(self._ask, question, schema)
            while not wait([answer], timeout=0.2).done:
                waiting()
            return answer.result()

    async def _ask(self, question: str, schema: Mapping[str, object]) -> str:
        plain = {"model": self.model, "messages": [{"role": "user", "content": question}]}
        form = {"type": "json_schema", "json_schema": {"name": "region", "schema": schema}}
        tuned = plain | {"temperature": 0.2, "response_format": form}
        status, reply = await self._post_patiently(tuned if self._takes_schema else plain)
        if status in (400, 422) and self._takes_schema:  # many servers know only the plain form
            self._takes_schema = False
            status, reply = await self._post_patiently(plain)
        if status != 200:
            raise self._refusal(status, reply)
        match reply:
            case {"choices": [{"message": {"content": str(content)}}, *_]}:
                return self._without_key(content)
        raise NoAnswerError("naming.no_chat", place=self.place)

    async def _post_patiently(self, body: Mapping[str, object]) -> tuple[int, Any]:
        for attempt in range(1, TRIES + 1):
            status, reply, retry_after = await self._post(body)
            pause = int(retry_after[:9]) if retry_after.isdecimal() else 2**attempt
            if status not in (429, 503) or pause > LONGEST_PAUSE or attempt == TRIES:
                break
            await asyncio.sleep(pause)
        return status, reply

    async def _post(self, body: Mapping[str, object]) -> tuple[int, Any, str]:
        """Give the status, the reply if it is JSON, and Retry-After.

        A redirect is not followed, nor a proxy taken to this computer: the texts and the key would go along.
        """
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        trust = ssl.create_default_context()
        trust.load_verify_locations(certifi.where())  # Python on a Mac has no roots of its own
        timeout, content = aiohttp.ClientTimeout(self._timeout), bytearray()
        try:
            async with (
                aiohttp.ClientSession(
                    headers=headers, timeout=timeout, trust_env=not self.is_local
                ) as session,
                session.post(self._url, json=body, allow_redirects=False, ssl=trust) as response,
            ):
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > LONGEST_REPLY:
                        raise NoAnswerError("naming.nonsense")
        except TimeoutError:
            raise UserError("naming.timed_out", place=self.place, seconds=f"{self._timeout:g}") from None
        except aiohttp.ClientSSLError:
            raise UserError("naming.certificate", place=self.place) from None
        except (aiohttp.ClientError, ValueError):  # their words may hold the request's headers
            raise UserError("naming.unreachable", place=self.place) from None
        reply = None
        with suppress(ValueError, RecursionError):
            reply = json.loads(content)
        return response.status, reply, response.headers.get("Retry-After", "")

    def _refusal(self, status: int, reply: Any) -> UserError:
        match reply:
            case {"error": {"message": str(words)}} | {"error": str(words)} | {"message": str(words)}:
                said = Message("naming.server_said", status=status, words=self._without_key(words)[:200])
            case _:
                said = Message("naming.server_status", status=status)
        if status in (401, 403):
            return UserError("naming.key_refused", place=self.place)
        if status in (429, 503):
            return UserError("naming.busy", place=self.place, said=said)
        if 300 <= status < 400:
            return UserError("naming.redirected", place=self.place)
        if status in (404, 405):
            return UserError("naming.not_found", place=self.place, said=said)
        return NoAnswerError("naming.failed", place=self.place, said=said)

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "…") if len(self._key) >= _SHORTEST_SECRET else text


def _endpoint(address: str) -> URL:
    """Take a server's address with or without /v1 and /chat/completions."""
    try:
        url = URL(address)
        is_usable = url.scheme in ("http", "https") and url.host and url.port and "@" not in url.raw_authority
    except ValueError:
        is_usable = False
    if not is_usable:
        raise UserError("naming.bad_url")
    path = url.path.rstrip("/").removesuffix(_ENDPOINT) if url.path != "/" else "/v1"
    return url.with_path(path + _ENDPOINT, keep_query=True)
