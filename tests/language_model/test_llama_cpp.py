"""`citu name` against llama.cpp's own server. The model is far too small to name well, so no name is judged."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection

import pytest

from citu import Project
from tests.language_model.gguf_file import write_gguf

KEY = "sk-0123456789abcdef"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if (program := shutil.which("llama-server")) is None:
        pytest.skip("llama-server is not on the PATH")
    model = tmp_path_factory.mktemp("model") / "small.gguf"
    write_gguf(model)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --api-key {KEY} --ctx-size 4096 --parallel 1 --threads 1 --seed 1"
    )
    with subprocess.Popen([program, "--model", model, *options.split()]) as server:
        try:
            while not is_ready(port):
                assert server.poll() is None
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def is_ready(port):
    with suppress(OSError):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


def test_a_real_server_wants_its_key_and_then_names_a_region(url, sample_project, tmp_path, citu):
    project = Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))
    region = project.atlas().children()[0]
    (entry,) = project.atlas().entries(region.id, limit=1)
    command = "name", "--url", url, "--model", "small", "--query", f'"{entry.title}"', "-p", project.folder
    assert "wants a key" in citu(*command).stderr
    done = citu(*command, env=os.environ | {"CITU_API_KEY": KEY})
    assert done.returncode == 0, done.stderr
    label, written = project.atlas().region(region.id).label, project.summary(region.id).by_model
    assert label.startswith("[AI] ") and label.endswith(region.label) and label in done.stdout
    assert written.text and {citation.id for citation in written.citations} <= {entry.id}
