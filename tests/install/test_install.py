"""Install citu as users do, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
UV = find_uv_bin()


def assert_demo_builds(command, folder, environment=None):
    result = subprocess.run(
        [*command, "--no-open"], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    assert "regions" in result.stdout


def test_the_demo_builds_a_map_when_installed_from_a_wheel(tmp_path):
    environment = tmp_path / "environment"
    subprocess.run([UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([UV, "venv", "--python", sys.executable, environment], check=True)
    subprocess.run([UV, "pip", "install", "--python", environment, *tmp_path.glob("*.whl")], check=True)
    assert_demo_builds([environment / "bin" / "citu", "demo"], tmp_path)


def test_the_readmes_first_command_works_from_an_archive_in_an_empty_home(tmp_path):
    subprocess.run(["git", "archive", "--output", tmp_path / "citu.zip", "HEAD"], cwd=ROOT, check=True)
    shutil.unpack_archive(tmp_path / "citu.zip", tmp_path / "词图 citu")
    (tmp_path / "home").mkdir()
    readmes = [(ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "README.zh.md")]
    (command,) = {re.search(r"```sh\nuv ([^#\n]*)", readme)[1].strip() for readme in readmes}
    environment = {
        name: value for name, value in os.environ.items() if name not in ("CITU_HOME", "PYTHONPATH")
    }
    environment |= {"HOME": str(tmp_path / "home"), "PATH": f"{Path(sys.base_prefix, 'bin')}:{os.defpath}"}
    assert_demo_builds([UV, *command.split()], tmp_path / "词图 citu", environment)
