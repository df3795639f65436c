"""Keep other accounts on this computer out, as Jupyter does.

The printed address holds a token, good for this process only. It is exchanged for a cookie, whose value is
kept in the user's own folder and so outlives the process.
"""

import atexit
import hashlib
import os
import secrets
import threading
import webbrowser
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock

from citu.model.languages import terminal_language
from citu.model.messages import Message
from citu.store import trust
from citu.ui.listening import LOOPBACK

TOKEN = secrets.token_hex(24)


def cookie() -> tuple[str, str]:
    """Give the name and value that let a browser into every citu of this user.

    A browser keeps one set of cookies for all ports, so another user's citu must get another name.
    """
    try:
        value = _stored(trust.home())
    except (OSError, RuntimeError):  # with no home to write in, the cookie lasts as long as the process
        value = TOKEN
    return f"citu-{hashlib.sha256(value.encode()).hexdigest()[:8]}", value


def has_cookie(cookies: Mapping[str, str]) -> bool:
    name, value = cookie()
    return secrets.compare_digest(cookies.get(name, "").encode(), value.encode())


def is_token(given: str) -> bool:
    return secrets.compare_digest(given.encode(), TOKEN.encode())


def announce(address: str) -> None:
    print(Message("app.address", address=address).worded(terminal_language()), flush=True)


def write_way_in(port: int, folder: Path | None = None) -> Path:
    """Write a page that leads a browser in. Other accounts can read a browser's command line, but not this file."""
    with NamedTemporaryFile(
        "w", encoding="ascii", prefix="citu-", suffix=".html", dir=folder, delete=False
    ) as file:
        link = _address(port)
        file.write(f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">citu</a>')
    return Path(file.name)


def address_in(way_in: Path) -> str:
    return way_in.read_text("ascii").partition('href="')[2].partition('"')[0]


def _address(port: int) -> str:
    # Not localhost, which may also mean ::1, where another account can take the same port.
    return f"http://{LOOPBACK}:{port}/?token={TOKEN}"


def invite(port: int, open_browser: bool) -> None:
    """Print the address that lets a browser in, and open it if asked."""
    announce(_address(port))
    if not open_browser:
        return
    page = write_way_in(port)
    atexit.register(page.unlink, missing_ok=True)
    # Some browsers block their caller.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


@cache
def _stored(home: Path) -> str:
    file = home / "cookie"
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "cookie.lock"):
        if not _is_usable(file):
            # Only its owner can read a temporary file.
            with NamedTemporaryFile("w", encoding="ascii", dir=home, delete=False) as draft:
                draft.write(secrets.token_hex(32))
            Path(draft.name).replace(file)
        return file.read_text("ascii")


def _is_usable(file: Path) -> bool:
    """Tell whether the file is whole and private. On Windows the rights of the user's folder keep it so."""
    return (
        file.exists() and file.stat().st_size == 64 and (os.name == "nt" or not file.stat().st_mode & 0o077)
    )
