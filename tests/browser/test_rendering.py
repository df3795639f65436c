"""Sites that scripts draw, crawled with the installed browser. Every address is a server of the test's own."""

import json
import shutil
import socket
from collections import namedtuple
from contextlib import suppress
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest

from citu import Project, sample
from tests.crawler import conftest as loopback

pytestmark = pytest.mark.skipif(shutil.which("chromium") is None, reason="chromium is not on the PATH")
new_site, site = loopback.new_site, loopback.site

Story = namedtuple("Story", "title text date")
STORIES = [Story(story.title, story.text, story.date) for story in sample.articles()][::8]
SHELL = '<!doctype html><title>澜川在线</title><div id="app"></div><script src="/app.js"></script>'
APP = """
const app = document.querySelector("#app");
const get = (path, body) => fetch(path, body && {method: "POST", body}).then((answer) => answer.json());
let page = 1;
async function draw() {
  const id = location.href.match(/news\\/(\\d+)/)?.[1];
  if (id) {
    const story = await get(`/api/story?id=${id}`);
    const text = story.text.split("\\n").map((line) => `<p>${line}</p>`).join("");
    app.innerHTML = `<article><h1>${story.title}</h1><div>发布时间：${story.date}</div>${text}</article>`;
    return;
  }
  app.innerHTML = `<ul></ul><div class="pager">${CONTROL}</div>`;
  await show();
}
async function show() {
  const list = app.querySelector("ul");
  const rows = await get("/api/list", `page=${page}`);
  if (REPLACES && rows.length) list.replaceChildren();
  for (const row of rows) {
    const item = list.appendChild(document.createElement("li"));
    item.style.height = "200px";
    ITEM;
  }
}
const more = () => { page++; show(); };
draw();
"""
LINKED = 'item.innerHTML = `<a href="/news/${row.id}">${row.title}</a>`'
HASHED = 'item.innerHTML = `<a href="#/news/${row.id}">${row.title}</a>`'
CLICKED = "item.innerHTML = `<b>${row.title}</b>`; item.addEventListener('click', () => { %s })"
MORE = '<button onclick="more()">加载更多</button>'
NEXT = '<a href="javascript:;" onclick="more()">下一页</a>'
NUMBERS = "${[1, 2, 3].map((n) => `<span onclick='page = ${n}; show()'>${n}</span>`).join('')}"


@pytest.fixture
def project(tmp_path):
    project = loopback.Project(tmp_path / "project")
    yield project
    for crawl in project.crawls:
        crawl.stop()


def serve(site, count=8, item=LINKED, control=MORE, script=""):
    """Give the stories, the newest first. The site shows five at a time."""
    stories = dict(enumerate(STORIES[:count]))

    def answer(request):
        path, query = urlsplit(request.path)[2:4]
        if path == "/api/list":
            start = 5 * int(request.rfile.read(int(request.headers["Content-Length"]))[5:]) - 5
            data = [{"id": id, "title": story.title} for id, story in stories.items()][::-1][
                start : start + 5
            ]
        elif path == "/api/story":
            story = stories[int(parse_qs(query)["id"][0])]
            data = {"title": story.title, "text": story.text, "date": str(story.date)}
        elif request.headers["If-None-Match"]:
            return 304, {}, ""
        else:
            return 200, {"ETag": '"shell"'}, SHELL
        return 200, {"Content-Type": "application/json"}, json.dumps(data)

    app = APP.replace("${CONTROL}", control).replace("ITEM", item)
    app = app.replace("REPLACES", json.dumps(control in (NEXT, NUMBERS))) + script
    site.pages |= {"/app.js": (200, {"Content-Type": "text/javascript"}, app), "/robots.txt": ""}
    site.otherwise = answer
    return stories


def titles(project):
    return sorted(document.title for document in project.documents())


def expected(stories):
    return sorted(story.title for story in stories.values())


def test_a_site_that_comes_from_an_api_is_mapped_from_its_address(site, project):
    stories = serve(site, 12)
    done = project.run("map", site.url, "--no-open")
    assert done.returncode == 0, done.stderr
    found = {(document.title, document.date) for document in project.documents()}
    assert found == {(story.title, str(story.date)) for story in stories.values()}
    assert Project(project.folder).mapped() and project.unfinished() == []
    assert site.paths.count("/app.js") == 1
    assert {headers["User-Agent"] for headers in site.headers} == {"citu (topic-map crawler)"}


@pytest.mark.parametrize(
    ("item", "control", "script"),
    [
        (HASHED, NUMBERS, ""),
        (CLICKED % "history.pushState({}, '', `/news/${row.id}`); draw()", NEXT, ""),
        (CLICKED % "location.hash = `/news/${row.id}`", MORE, "onhashchange = draw"),
        (CLICKED % "fetch('/liked'); open(`/news/${row.id}`)", "", "onscroll = () => scrollY > 99 && more()"),
    ],
    ids=["hash links and numbers", "pushState and next", "hash clicks and more", "pop-ups and scrolling"],
)
def test_lists_are_turned_and_items_followed(site, project, item, control, script):
    stories = serve(site, 7, item, control, script)
    project.crawl(site.url, render=True)
    assert titles(project) == expected(stories)
    assert "/liked" not in site.paths and project.unfinished() == []


def test_plain_lists_are_turned_by_postback_jsonp_and_hidden_rows(site, project):
    def rows(name, page):
        return "".join(
            f'<li><a href="/{name}/{page}{n}">县图书馆重新开放的第{page}{n}号消息</a></li>' for n in range(6)
        )

    def postback(request):
        page = int(request.rfile.read(int(request.headers["Content-Length"] or 0))[5:] or 1)
        control = '<a href="javascript:document.forms[0].submit()">下一页</a>' * (page < 3)
        form = f"<form method=post><input type=hidden name=page value={page + 1}></form>"
        return (
            200,
            {"Content-Type": "text/html; charset=gbk"},
            f"<ul>{rows('a', page)}</ul>{control}{form}".encode("gbk"),
        )

    hidden = f"""<ul id=a>{rows("b", 1)}</ul><ul id=b hidden>{rows("b", 2)}</ul>{NEXT}<script>
        const add = (rows) => b.innerHTML = rows;
        const more = () => b.hidden ? [a.hidden, b.hidden] = [true, false]
          : document.head.append(Object.assign(document.createElement("script"), {{src: "/rows?call=add"}}))</script>"""
    jsonp = 200, {"Content-Type": "text/javascript"}, f"add({json.dumps(rows('b', 3))})"
    site.pages |= {"/a/": postback, "/b/": hidden, "/rows?call=add": jsonp}
    site.otherwise = lambda request: site.article(f"消息{request.path}")
    project.crawl(site.url + "a/", site.url + "b/", render=True)
    wanted = {f"/{name}/{page}{n}" for name in "ab" for page in (1, 2, 3) for n in range(6)}
    assert wanted - set(site.paths) == set()
    assert not [code for code in project.unfinished() if "unread" in code or "pager" in code]


def test_pages_that_lacked_a_browser_are_counted_and_read_later(site, project, monkeypatch):
    stories = serve(site, 7)
    first = site.list(*(f"/news/{id}" for id in (6, 5, 4, 3, 2)))
    site.pages["/"] = f"""{first}{MORE}<script>
        const more = () => document.querySelector("ul").innerHTML += `{site.list("/news/1", "/news/0")}`</script>"""
    done = project.run("crawl", site.url, "--no-render")
    assert f"6 pages of 127.0.0.1:{site.port} needed a browser" in done.stdout + done.stderr
    assert "/app.js" not in site.paths and "crawl.unread_declined" in project.unfinished()
    project.crawl(site.url, render=True)
    assert titles(project) == expected(stories) and project.unfinished() == []


def test_a_list_is_turned_no_further_than_the_date_asked_for(site, project):
    dated = LINKED.replace("</a>", "</a><span>${2010 + row.id}-01-05</span>")
    serve(site, 24, dated, NEXT)
    project.crawl(site.url, render=True, since="2099")
    assert site.paths.count("/api/list") == 1


def test_a_crawl_without_a_first_day_turns_on_from_there(site, project):
    dated = LINKED[:-1] + ' <span>${row.id > 6 ? "2024" : "2001"}-01-01</span>`'
    stories = serve(site, 12, dated)
    project.crawl(site.url, render=True, since="2002")
    assert (site.paths.count("/api/list"), len(titles(project)), project.unfinished()) == (2, 5, [])
    project.crawl(site.url, render=True)
    assert titles(project) == expected(stories)


@pytest.mark.parametrize("path", ["", "news/"], ids=["site", "section"])
def test_a_long_lists_articles_are_read_while_it_is_turned_and_outlast_a_stop(site, project, path):
    def rows(request):
        screen = int(request.path.removeprefix("/rows/"))
        return site.hang(request) if screen == last else site.list(*(f"/a/{screen}{n}" for n in range(5)))

    script = """let screen = 0;
        const more = async () => box.innerHTML = await (await fetch(`/rows/${++screen}`)).text()"""
    first = site.list(*(f"/a/0{n}" for n in range(5)))
    site.pages |= {f"/{path}": f"<div id=box>{first}</div>{NEXT}<script>{script}</script>", "/robots.txt": ""}
    site.pages |= {f"/rows/{screen}": rows for screen in range(7)}
    site.pages |= {f"/a/{n:02}": site.article(f"县图书馆今天重新开放的第{n}号消息") for n in range(70)}
    last = 6
    crawl = project.start(site.url + path, render=True)
    project.until(lambda: project.tally().documents == 30 or crawl.wait(0.2))
    assert project.tally().lists == 0
    crawl.stop()
    last = None
    tally = project.crawl(site.url + path, render=True)
    assert (tally.documents, tally.lists, project.unfinished(), site.paths.count("/a/00")) == (35, 1, [], 1)


def test_a_resumed_crawl_turns_further(site, project):
    stories = serve(site, 13)
    project.crawl(site.url, render=True, max_pages=6)
    assert len(titles(project)) == 4 and "crawl.unread_budget" in project.unfinished()
    project.crawl(site.url, render=True)
    assert titles(project) == expected(stories) and project.unfinished() == []


def test_an_update_sees_through_an_unchanged_shell_and_believes_no_outage(site, project):
    stories = serve(site, 5)
    project.crawl(site.url, render=True)
    stories[5], stories[0] = (
        STORIES[5],
        stories[0]._replace(text=stories[0].text + "\n更正：以上数字以公报为准。"),
    )
    site.pages["/api/story?id=1"] = 500, {}, ""
    report = json.loads(project.run("update", "--json").stdout)
    assert [len(report[news]) for news in ("added", "changed", "vanished")] == [1, 1, 0]
    assert report["unchecked"] == 1


def test_an_update_turns_past_news_that_another_list_has_shown(site, project):
    stories = serve(site, 1)
    site.pages["/"] = lambda _: site.list(
        "/all", *(f"/news/{id}" for id in list(stories)[-5:]), "/", "/", "/"
    )
    project.crawl(site.url, render=True, delay=0.1)
    stories |= dict(enumerate(STORIES[:7]))
    assert len(json.loads(project.run("update", "--json").stdout)["added"]) == 6


def test_no_page_finds_what_an_earlier_one_has_stored(site, project):
    script = """
        const found = [document.cookie, name, localStorage.seen, sessionStorage.seen].join("");
        localStorage.seen = sessionStorage.seen = name = document.cookie = "seen=1";
        indexedDB.databases().then((bases) => {
          indexedDB.open("seen");
          fetch(`/found?${found}${bases.length}`);
        });
    """
    serve(site, 3, script=script)
    project.crawl(*(f"{site.url}news/{id}" for id in range(3)), render=True, delay=0.01, depth=0)
    assert [path for path in site.paths if path.startswith("/found")] == ["/found?0"] * 3


def test_the_pace_holds_from_page_to_page(site, project):
    serve(site, 6)
    project.crawl(site.url, render=True, delay=0.7)
    times = [time for path, time in site.requests if path.startswith("/api/")]
    assert len(times) == 9 and min(later - earlier for earlier, later in pairwise(times)) > 0.65


def test_no_request_of_the_browser_passes_the_guards(site, project):
    """The other server is on a port that the seed does not vouch for, and hears both TCP and UDP."""
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        other, stun = (f"127.0.0.1:{server.getsockname()[1]}" for server in (tcp, udp))
        attempts = """
            for (const url of [`http://OTHER/a`, "/closed/a", "/moved", "/moved-closed"]) for (const attempt of [
              () => fetch(url), () => fetch(url, {method: "POST", keepalive: true}), () => import(url),
              () => navigator.sendBeacon(url), () => new EventSource(url), () => open(url), () => new Worker(url),
              () => new WebSocket(new URL(url, location).href.replace("http", "ws")),
              () => navigator.serviceWorker.register(url),
              ...[Worker, SharedWorker].map((Kind) => () => new Kind(URL.createObjectURL(new Blob(
                [`fetch("${new URL(url, location)}"); new WebSocket("ws://OTHER/")`])))),
              () => Object.assign(document.createElement("a"), {href: url, download: "a"}).click(),
              () => Object.assign(document.createElement("a"), {href: url, target: "_blank"}).click(),
              () => document.head.append(Object.assign(document.createElement("script"), {
                type: "speculationrules",
                text: JSON.stringify({prefetch: [{urls: [url]}], prerender: [{urls: [url]}]})})),
              () => document.body.insertAdjacentHTML("beforeend", `<iframe src="${url}"></iframe>
                <object data="${url}"></object><img src="/picture"><video src="/film" autoplay></video>
                ${["prefetch", "preconnect", "stylesheet"].map((rel) => `<link rel=${rel} href="${url}">`).join("")}`),
            ]) (async () => attempt())().catch(() => {});
            fetch("/photo.jpg").catch(() => {});
            new WebTransport("https://STUN/").ready.catch(() => {});
            const peer = new RTCPeerConnection({iceServers: [
              {urls: "stun:STUN"}, {urls: "turn:OTHER?transport=tcp", username: "a", credential: "b"}]});
            peer.createDataChannel("a");
            peer.setLocalDescription().then(() => fetch("/large")).catch(() => fetch("/tried-all"));
            setTimeout(() => {}, 2000);
        """
        serve(site, 1, script=attempts.replace("OTHER", other).replace("STUN", stun))
        site.pages |= {
            "/robots.txt": "User-agent: *\nDisallow: /closed",
            "/moved": (302, {"Location": f"http://{other}/b"}, ""),
            "/moved-closed": (307, {"Location": "/closed/b"}, ""),
            "/large": " " * 200_000,
        }
        assert project.crawl(site.url + "news/0", render=True, max_bytes=100_000, depth=0).documents == 1
        tcp.setblocking(False)
        udp.setblocking(False)
        for listen in (tcp.accept, lambda: udp.recv(99)):
            with pytest.raises(BlockingIOError):
                listen()
    assert "/tried-all" in site.paths
    assert not [path for path in site.paths if path.startswith(("/closed", "/picture", "/film", "/photo"))]


def test_a_page_that_fails_is_named_by_its_cause_and_costs_only_itself(new_site, project):
    site, other = new_site(), new_site()
    serve(site, 4)
    shell = "<div id=app></div><script>setTimeout(() => { %s }, 9)</script>".__mod__
    site.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /api/story?id=1",
        "/api/story?id=2": (404, {}, ""),
        "/endless": shell("for (;;);"),
        "/empty": shell(""),
        "/away": shell(f"location.assign(['{other.url}'][0])"),
        "/cookie": lambda request: (
            (302, {"Location": "/news/3"}, "")
            if "seen=1" in (request.headers["Cookie"] or "")
            else shell("document.cookie = 'seen=1'; location.reload()")
        ),
    }
    paths = ("news/0", "news/1", "news/2", "endless", "empty", "away", "cookie")
    tally = project.crawl(*(site.url + path for path in paths), render=True, timeout=12, depth=0)
    assert tally.skipped == dict.fromkeys(
        (
            "forbidden by robots.txt",
            "page not found",
            "no answer in time",
            "too little text",
            "redirects to another site",
        ),
        1,
    )
    assert {document.url for document in project.documents()} == {site.url + "news/0", site.url + "news/3"}
    assert other.requests == []


def test_scripts_may_come_from_another_public_host(new_site, project, monkeypatch):
    """A server of the test's own stands in for the web, as its proxy."""
    proxy = new_site()
    serve(proxy, 1)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    proxy.pages |= {
        "http://paper.example.com/news/0": SHELL.replace("/app.js", "//cdn.example.net/app.js"),
        "http://cdn.example.net/app.js": proxy.pages["/app.js"],
    }
    assert project.crawl("paper.example.com/news/0", render=True, delay=0).documents == 1
    assert "http://cdn.example.net/robots.txt" in proxy.paths


def test_one_seeds_scripts_cannot_reach_another_seeds_private_host(new_site, project):
    site, inner = new_site(), new_site()
    inner.front()
    serve(site, 1, script=f"fetch('http://localhost:{inner.port}/secret').catch(() => {{}})")
    project.crawl(site.url + "news/0", f"localhost:{inner.port}", render=True)
    assert len(project.documents()) == 2 and "/secret" not in inner.paths


def test_the_browser_ends_with_a_crawl_that_is_killed(site, project, cold_crawls):
    serve(site)
    site.pages["/api/list"] = site.hang
    crawl = psutil.Process(project.start(site.url, render=True)._child.pid)
    project.until(lambda: "/api/list" in site.paths)
    family = crawl.children(recursive=True)
    assert any("chrom" in process.name() for process in family)
    crawl.kill()
    project.until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
