import pytest

from tests.support.server import run_command


@pytest.fixture
def emberjudge(tmp_path, monkeypatch):
    """Runs the command in the test's folder. No failure may ever show as a traceback."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run(*args, **settings):
        ran = run_command(*args, cwd=tmp_path, **{"data_dir": tmp_path / "data"} | settings)
        assert "Traceback" not in ran.stderr, ran.stderr
        return ran

    return run
