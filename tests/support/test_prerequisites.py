import os

import pytest

from tests.support import prerequisites


@pytest.mark.parametrize("user", [0, 1000])
def test_only_root_installs_what_the_tests_lack(user, monkeypatch, tmp_path, capsys):
    log = tmp_path / "log"
    log.touch()
    for name in ("sudo", "apt-get"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {log}\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(prerequisites, "missing_packages", lambda: ["chromium"])
    prerequisites.main()
    printed = capsys.readouterr().out
    assert ("chromium" in printed, "skipped" in printed) == (True, user != 0)
    assert [line.split()[::2][:2] for line in log.read_text().splitlines()] == (
        [] if user else [["apt-get", "update"], ["apt-get", "install"]]
    )
