"""Install citu as users do, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_demo_builds_a_map(source, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    environment = tmp_path / "environment"
    subprocess.run([*UV, "venv", "--python", sys.executable, environment], check=True)
    subprocess.run([*UV, "pip", "install", "--python", environment, package], check=True)

    demo = [environment / "bin" / "citu", "demo", "--no-open"]
    result = subprocess.run(demo, cwd=tmp_path, capture_output=True, encoding="utf-8")

    assert result.returncode == 0, result.stderr
    assert "regions" in result.stdout
