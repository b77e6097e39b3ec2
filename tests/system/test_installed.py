"""The product as a user installs it: outside the checkout, with only its declared dependencies."""

import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_the_last_commit_installs_with_its_presets(source, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    pip, croupier = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/croupier"
    wanted = f"git+{PROJECT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", wanted, cwd=tmp_path)
        (wanted,) = tmp_path.glob("croupier-*.whl")
    run(pip, "install", wanted, cwd=tmp_path)

    (tmp_path / "table.toml").write_text(run(croupier, "init", "baccarat", cwd=tmp_path))
    assert "is sound" in run(croupier, "check", "table.toml", cwd=tmp_path)
    played = run(croupier, "play", PROJECT / "tests/scripts/baccarat.play", "--state", "state", cwd=tmp_path)
    assert "round 4: winner player" in played
    assert "Finished rounds: 4" in run(croupier, "audit", "verify", "--state", "state", cwd=tmp_path)
    for pages in ("firmware_app/board/static/board.js", "hal_sim/demo/static/simulator.js"):
        assert list(tmp_path.glob(f"venv/lib/*/site-packages/{pages}"))
    assert "round 1: winner" in run(croupier, "demo", "--rounds", "1", "--fast", cwd=tmp_path)
