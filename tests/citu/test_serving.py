import json
import socket
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from citu.ui import secret
from citu.ui.server import STREAMLIT_OPTIONS
from tests.browser.servers import app, lines_of, next_address, serving

CHECKOUT = Path(__file__).parents[2]
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def ask(address, path, headers=None, body=None):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request(
            "POST" if body else "GET", path, body, {"Cookie": "=".join(secret.cookie())} | (headers or {})
        )
        response = connection.getresponse()
        return response.status, response.read()


@pytest.fixture(scope="module", params=["citu open", "streamlit run"])
def address(request, sample_project, tmp_path_factory):
    """Started outside the checkout."""
    folder = str(sample_project.folder)
    command = {
        "citu open": ["citu", "open", "--no-browser", "-p", folder],
        "streamlit run": [
            "streamlit",
            "run",
            CHECKOUT / "app.py",
            "--server.port",
            0,
            "--server.headless",
            "true",
        ],
    }[request.param]
    with serving(command, cwd=tmp_path_factory.mktemp("elsewhere"), CITU_PROJECT=folder) as address:
        yield address


def test_the_page_its_code_and_the_map_are_served(address, sample_project):
    assert ask(address, "/")[0] == 200
    assert ask(address, "/citu/web/app.js")[0] == 200
    assert ask(address, "/_stcore/stream", WEBSOCKET | {"Origin": address})[0] == 101
    served = json.loads(ask(address, "/citu/api/map", {"Host": "localhost"})[1])
    assert len(served["dots"]["id"]) == sample_project.status().documents


@pytest.mark.only_on("linux", reason="it needs a second loopback address")
def test_it_listens_on_one_loopback_address_only(address):
    """A server on every interface would hold its port on the second address too."""
    port = urlsplit(address).port
    with pytest.raises(OSError, match="in use"):
        socket.create_server(("127.0.0.1", port))
    socket.create_server(("127.0.0.2", port)).close()


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "other.invalid"},
        {"Host": "127.0.0.1.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_sites_page_gets_nothing(address, foreign):
    assert ask(address, "/", foreign)[0] == 403
    assert ask(address, "/citu/api/map", foreign)[0] == 403
    assert ask(address, "/citu/api/stop", foreign, "{}")[0] == 403


@pytest.mark.parametrize("foreign", [{"Host": "other.invalid"}, {"Origin": "http://127.0.0.1:1"}])
def test_another_sites_page_gets_no_websocket(address, foreign):
    """Streamlit alone would accept both."""
    assert ask(address, "/_stcore/stream", WEBSOCKET | foreign)[0] == 403


@pytest.mark.parametrize("cookie", ["", "{name}=", "{name}=0", "other={value}", "{name}=é"])
def test_a_request_without_the_secret_gets_only_the_way_in(address, cookie):
    name, value = secret.cookie()
    headers = {"Cookie": cookie.format(name=name, value=value)}
    for path in ("/", "/?token=", "/?token=%E9%94%99", "/citu/api/map", "/citu/maps/1-a/api/map", "/media/a"):
        status, body = ask(address, path, headers)
        assert status == 403 and "完整地址" in body.decode() and "the whole address" in body.decode()
    assert ask(address, "/citu/api/stop", headers, "{}")[0] == 403
    assert ask(address, "/_stcore/stream", WEBSOCKET | headers | {"Origin": address})[0] == 403


def test_a_script_gets_into_two_users_apps_by_their_printed_addresses(sample_project, tmp_path):
    command = ["citu", "open", "--no-browser", "--port", 0, "-p", sample_project.folder]
    script = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    with lines_of(command) as first, lines_of(command, CITU_HOME=str(tmp_path)) as second:
        entered = [script.open(next_address(lines) + "&q=a").url for lines in (first, second)]
        for address in entered:
            assert address.endswith("/?q=a")
            assert json.load(script.open(address.replace("?q=a", "citu/api/state")))["build"]
        assert ask(entered[1], "/citu/api/state")[0] == 403


@pytest.mark.only_on("posix", reason="on Windows a user's folder is private")
def test_the_cookie_is_kept_private_and_replaced_if_others_could_read_it(tmp_path, monkeypatch):
    (tmp_path / "cookie").write_text("0" * 64)
    (tmp_path / "cookie").chmod(0o644)
    monkeypatch.setenv("CITU_HOME", str(tmp_path))
    assert secret.cookie()[1] == (tmp_path / "cookie").read_text("utf-8") != "0" * 64
    assert (tmp_path / "cookie").stat().st_mode & 0o077 == 0


def test_an_error_is_worded_in_the_language_that_the_page_names(address):
    order = json.dumps({"suffix": ".exe", "selection": ""})
    for language, start in (("zh", "请选择其中之一：."), ("en", "Choose one of .")):
        status, body = ask(address, "/citu/api/start-export", {"Citu-Language": language}, order)
        assert status == 400 and json.loads(body)["error"].startswith(start)


def test_a_port_in_use_gets_one_line(citu, sample_project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = citu("open", "--no-browser", "--port", port, "-p", sample_project.folder, timeout=60)
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    assert f"Port {port} is in use" in line


def test_two_apps_with_no_port_given_each_find_one(tmp_path):
    command = ["citu", "open", "--no-browser", "-p", tmp_path]
    with serving(command) as first, serving(command) as second:
        assert first != second
        assert ask(second, "/")[0] == 200


def test_looking_at_a_project_that_does_not_exist_creates_nothing(tmp_path):
    with app(tmp_path / "new") as address:
        state = json.loads(ask(address, "/citu/api/state")[1])
    assert (state["build"], state["job"], state["documents"]) == (None, None, 0)
    assert list(tmp_path.iterdir()) == []


def test_both_ways_of_starting_configure_streamlit_alike():
    sections = tomllib.loads((CHECKOUT / ".streamlit/config.toml").read_text("utf-8"))
    options = {f"{section}.{key}": value for section in sections for key, value in sections[section].items()}
    assert options == STREAMLIT_OPTIONS
    assert options["browser.gatherUsageStats"] is False


def test_importing_the_server_loads_no_streamlit():
    check = "import sys, citu.ui.server; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
