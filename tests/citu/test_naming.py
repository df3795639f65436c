import os
import shutil
import subprocess
import sys
from unittest import mock

import pytest

from citu import Project, Selection, UserError
from citu.naming.server import ChatServer, NoAnswerError
from citu.naming.wording import read_answer
from tests.chat_servers import ELSEWHERE, HANG, as_proxy, chat_server, numbered, saying
from tests.citu.test_exports import lines, words

KEY = "sk-0123456789abcdef"


@pytest.fixture
def project(sample_project, tmp_path):
    return Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))


def labels(project):
    return [region.label for region in project.atlas().children()]


def name(project, answer=numbered, selection=None, **options):
    with chat_server(answer) as server:
        return project.naming(server.url, "m", selection, **options).ask(), server.requests


def test_names_are_marked_keep_the_phrases_outlast_a_build_and_are_undone_at_once(project, tmp_path):
    before = labels(project)
    _, requests = name(project)
    named = [f"[AI] 名称{n} · {label}" for n, label in enumerate(before, 1)]
    assert labels(project) == named
    assert {(request.path, request.body["model"]) for request in requests} == {("/v1/chat/completions", "m")}
    region = project.atlas().children()[0]
    (typical,) = project.atlas().entries(region.id, limit=1)
    assert region.label_phrases[0] in requests[0].question and f"[1] {typical.title}" in requests[0].question
    written = project.summary(region.id).by_model
    assert (written.model, written.text, [c.id for c in written.citations]) == ("m", "摘要1。", [typical.id])

    for suffix in (".jsonl", ".svg"):
        project.export(tmp_path / f"out{suffix}")
    assert {row["region_label"] for row in lines(tmp_path / "out.jsonl").values()} == set(named)
    assert "[AI]名称1" in "".join(words(tmp_path / "out.svg")).replace(" ", "")

    project.build(fresh=True)
    assert labels(project) == named
    (correction,) = project.corrections
    project.corrections.undo(correction.number)
    assert labels(project) == before and project.summary(region.id).by_model is None


def test_the_users_own_names_stay_whether_given_before_or_after(project):
    first, second, *_ = project.atlas().children()
    project.corrections.rename_region(first.id, "我起的名字")
    _, requests = name(project)
    project.corrections.rename_region(second.id, "后起的名字")
    assert labels(project)[:2] == ["我起的名字", "后起的名字"] and "我起的" not in requests[0].question
    assert project.summary(first.id).by_model.text == "摘要1。"


def test_merged_regions_lose_the_names_of_their_halves(project):
    name(project)
    first, second, *others = project.atlas().children()
    project.corrections.merge_regions(first.id, second.id)
    assert sum("[AI]" in label for label in labels(project)) == len(others)


def test_a_model_is_shown_only_the_selection(project):
    region = project.atlas().children()[0]
    shown, *others = project.atlas().entries(region.id)[::-1]
    _, requests = name(project, selection=Selection(f'"{shown.title}"'))
    assert len(requests) == 1 and shown.title in requests[0].question
    assert not any(entry.title in requests[0].question for entry in others)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            '{"name": "甲", "summary": "乙[2]，丙[9]。", "citations": [0, 1, 7, "doc-3"]}',
            ("甲", "乙，丙。", [0, 1]),
        ),
        (
            '<think>{"name": "想"}</think>```json\n{"name": "甲", "summary": "乙【1、3】"}\n```',
            ("甲", "乙", [0, 2]),
        ),
        ("**名称**：甲\n摘要：乙（见文档 88）[news-41]。", ("甲", "乙。", [])),
        ('{"name": "<b>\\u001b甲\\ud800", "summary": "=1\\n+1", "citations": 3}', ("<b> 甲", "=1 +1", [])),
    ],
)
def test_an_answer_is_read_in_its_usual_forms_and_cites_only_what_was_sent(content, expected):
    assert read_answer(content, 3) == expected


@pytest.mark.parametrize(
    "content",
    [
        *("", "抱歉，我不能回答。", "[1, 2]", '{"name": 5, "summary": []}', '{"name": "…", "summary": "…"}'),
        *(
            '{"name": "' + "长" * 99 + '", "summary": "乙"}',
            '{"a":' * 9999,
            '<think>{"name": "甲", "summary": "乙"}',
        ),
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_nonsense_is_no_answer(content):
    with pytest.raises(NoAnswerError):
        read_answer(content, 3)


@pytest.mark.parametrize(
    ("reply", "code", "requests"),
    [
        ((500, {"error": {"message": f"no {KEY}"}}, {}), "failed", 3),
        ((401, {"error": f"wrong key {KEY}"}, {}), "key_refused", 1),
        ((404, b"<html>", {}), "not_found", 1),
        ((429, {}, {"Retry-After": "0"}), "busy", 4),
        ((429, {}, {"Retry-After": "3600"}), "busy", 1),
        ((200, b"\xff<html>", {}), "no_chat", 3),
        ((200, {"choices": [{"message": {"content": None}}]}, {}), "no_chat", 3),
        ((200, b"{", {"Content-Length": "99"}), "unreachable", 1),
        (saying("长" * 10**6), "nonsense", 3),
        (HANG, "timed_out", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failing_server_is_soon_left_alone_and_changes_nothing(project, reply, code, requests):
    with chat_server(lambda *_: reply) as server, pytest.raises(UserError) as raised:
        project.naming(server.url, "m", key=KEY, timeout=2 if reply is HANG else None).ask()
    assert (raised.value.message.code, len(server.requests)) == (f"naming.{code}", requests)
    assert KEY not in str(raised.value) and list(project.corrections) == []


def test_a_limit_is_waited_out_and_what_was_answered_before_a_failure_is_kept(project):
    replies = {1: (429, {}, {"Retry-After": "1"}), 3: saying("嗯"), 5: (401, {}, {})}
    report, _ = name(project, lambda request, count: replies.get(count) or numbered(request, count))
    assert [label.startswith("[AI]") for label in labels(project)[:5]] == [True, False, True, False, False]
    assert "has named 2 of" in report.message() and report.problem.code == "naming.key_refused"


def test_a_server_that_knows_no_schema_is_asked_plainly_from_then_on(project):
    report, requests = name(
        project, lambda r, n: (400, {}, {}) if "response_format" in r.body else numbered(r, n)
    )
    assert len(requests) - 1 == len(report.named) == len(labels(project))


def test_work_is_cancelled_while_a_server_hangs_and_nothing_is_kept(project):
    def cancel(*_):
        if len(server.requests) == 2:
            raise KeyboardInterrupt

    with (
        chat_server(lambda r, n: HANG if n == 2 else numbered(r, n)) as server,
        pytest.raises(KeyboardInterrupt),
    ):
        project.naming(server.url, "m").ask(progress=cancel)
    assert list(project.corrections) == []


def test_the_key_is_sent_and_neither_stored_nor_printed_even_if_echoed(project, citu, monkeypatch):
    def echo(request, _):
        return saying({"name": "甲", "summary": request.headers["Authorization"]})

    with chat_server(echo) as server:
        options = "--url", server.url, "--model", "m", "-p", project.folder
        monkeypatch.setenv("CITU_API_KEY", KEY)
        done = citu("name", *options)
    assert done.returncode == 0 and server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "\t[AI] 甲 · " in done.stdout and KEY not in done.stdout + done.stderr
    stored = b"".join(file.read_bytes() for file in project.folder.rglob("*") if file.is_file())
    assert KEY.encode() not in stored and server.url.encode() not in stored


@pytest.mark.parametrize("status", [302, 307])
def test_neither_a_redirect_nor_a_proxy_gets_what_is_meant_for_this_computer(project, monkeypatch, status):
    with chat_server() as other:
        for variable in as_proxy(other).items():
            monkeypatch.setenv(*variable)
        with pytest.raises(UserError, match="points to another address"):
            name(project, lambda *_: (status, {}, {"Location": other.url}), key=KEY)
    assert other.requests == []


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        *((host, True) for host in ("localhost", "LOCALHOST:1", "127.0.0.2", "[::1]")),
        *(
            (host, False)
            for host in ("localhost.invalid", "127.0.0.1.invalid", "192.0.2.1", "a.invalid#@localhost")
        ),
    ],
)
def test_only_a_loopback_address_is_this_computer(host, is_local):
    assert ChatServer(f"http://{host}/v1", "m").is_local == is_local


@pytest.mark.parametrize(
    "url", ["localhost:11434", "file:///a", "http://", "http://localhost@a.invalid", "http://["]
)
def test_an_odd_address_is_refused(url):
    with pytest.raises(UserError, match="Give the server's address"):
        ChatServer(url, "m")


def test_a_script_sends_to_another_computer_only_with_consent(project, monkeypatch):
    told = []
    with chat_server() as server:
        for variable in as_proxy(server).items():
            monkeypatch.setenv(*variable)
        naming = project.naming(ELSEWHERE, "m")
        for options in ({}, {"consent": told.append}):
            with pytest.raises(UserError, match="Nothing was sent"):
                naming.ask(**options)
        assert server.requests == []
        naming.ask(consent=True)
    passages = [
        line[4:] for request in server.requests for line in request.question.split("\n") if line[:1] == "["
    ]
    assert f"{len(passages)} passages from your texts ({len(''.join(passages)):,} characters" in told[0]
    assert "http://model.invalid" in told[0]


def test_without_a_terminal_the_command_needs_its_flag(project, citu):
    with chat_server() as server, mock.patch.dict(os.environ, as_proxy(server)):
        command = "name", "--url", ELSEWHERE, "--model", "m", "-p", project.folder
        refused = citu(*command, input="y\n")
        assert refused.returncode == 1 and server.requests == []
        assert "another computer: http://model.invalid" in refused.stderr and "--send-texts" in refused.stderr
        assert "Set CITU_API_KEY" in citu(*command, "--ask-key").stderr
        assert citu(*command, "--send-texts").returncode == 0
    assert len(server.requests) == len(labels(project))


@pytest.mark.parametrize(("typed", "sends"), [(b"\n", False), (b"y\n", True)])
@pytest.mark.only_on("posix", reason="it needs a pseudo-terminal")
def test_in_a_terminal_the_command_asks(project, typed, sends):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed)
    command = [sys.executable, "-m", "citu", "name", "--url", ELSEWHERE, "--model", "m", "-p", project.folder]
    with chat_server() as server:
        environment = os.environ | as_proxy(server) | {"TERM": "dumb"}
        subprocess.run(command, stdin=terminal, stderr=terminal, env=environment, timeout=100)
    assert b"Send them?" in os.read(keyboard, 4096) and bool(server.requests) == sends
    os.close(keyboard), os.close(terminal)
