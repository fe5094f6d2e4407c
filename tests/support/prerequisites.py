"""Installs the system programs that the tests need, where that is possible without asking for a password."""

import ctypes.util
import os
import shutil
import subprocess

from tests.support.postgres import find_binaries


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def missing_packages():
    found = {
        "libseccomp2": ctypes.util.find_library("seccomp"),
        "postgresql": find_binaries(),
        "chromium": find_chromium(),
    }
    return [package for package, is_there in found.items() if not is_there]


def main():
    if not (packages := missing_packages()):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet=2"]
    print(f"The tests need: {', '.join(packages)}. Trying to install that.", flush=True)
    try:
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *packages], check=True)
    except (OSError, subprocess.CalledProcessError):
        print("That did not work. Install them yourself; until then, the tests that need them are skipped.")


if __name__ == "__main__":
    main()
