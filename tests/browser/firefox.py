"""Drive Firefox by WebDriver BiDi. Playwright can only drive its own build of it."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager

from websockets.sync.client import connect

ENTER, ESCAPE = "\ue006", "\ue00c"
PREFERENCES = {
    "intl.accept_languages": "zh-CN",
    "ui.prefersReducedMotion": 1,
    # Firefox's own calls home go nowhere. It never asks a proxy for loopback.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 1,
    "network.proxy.failover_direct": False,
}
UNTIL = """(async () => {{
    for (const end = Date.now() + 30000; Date.now() < end; await new Promise((go) => setTimeout(go, 50))) {{
        const $ = (css) => document.querySelector(css), found = {0};
        if (found) return JSON.stringify(found);
    }}
    throw new Error("It never came true.");
}})()"""


class Firefox:
    def __init__(self, socket):
        self._socket, self.faults = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 650}
        )

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(90)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def until(self, expression):
        """Give the expression's value once it is true. In it, `$` finds an element."""
        target = {"context": self.context}
        done = self.send(
            "script.evaluate", expression=UNTIL.format(expression), target=target, awaitPromise=True
        )
        assert done["type"] == "success", (expression, done["exceptionDetails"]["text"], self.faults)
        return json.loads(done["result"]["value"])

    def click(self, css, text=""):
        """Press the mouse on the first visible element that holds the text."""
        found = f"""[...document.querySelectorAll({json.dumps(css)})]
            .find((one) => one.checkVisibility() && one.textContent.includes({json.dumps(text)}))"""
        box = self.until(
            f"({found}?.scrollIntoView({{ block: 'nearest' }}), {found}?.getBoundingClientRect())"
        )
        move = {"type": "pointerMove", "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._act("pointer", [move, *({"type": step, "button": 0} for step in ("pointerDown", "pointerUp"))])

    def type(self, keys):
        self._act("key", [{"type": step, "value": key} for key in keys for step in ("keyDown", "keyUp")])

    def _act(self, kind, actions):
        device = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[device])


@contextmanager
def running(program, profile, downloads):
    preferences = PREFERENCES | {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace") as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
