"""Names the system programs that the tests lack. Run as root, it installs them.

Given the names of packages, it does the same for those, and fails if it cannot install them.
"""

import ctypes.util
import os
import shutil
import subprocess
import sys

from tests.support.postgres import find_binaries

TOOLCHAINS = {
    "g++": "g++",
    "pypy3": "pypy3",
    "default-jdk-headless": "javac",
    "nodejs": "node",
    "golang-go": "go",
    "rustc": "rustc",
}
# The first has no windows and no profile, and so takes less time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium():
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


def missing_packages():
    found = {
        "libseccomp2": ctypes.util.find_library("seccomp"),
        "postgresql": find_binaries(),
        "chromium-headless-shell": find_chromium(),
    }
    if os.environ.get("CI"):  # elsewhere, the tests of a missing language are skipped
        found |= {package: shutil.which(command) for package, command in TOOLCHAINS.items()}
    return [package for package, is_there in found.items() if not is_there]


def install(packages):
    """Returns whether apt installed them."""
    apt, environment = ["apt-get", "--quiet=2"], os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run([*apt, *command], env=environment, check=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def main(required=()):
    if not (packages := required or missing_packages()):
        return
    print(f"These packages are needed, and missing: {' '.join(packages)}", flush=True)
    if os.geteuid() != 0 or not install(packages):
        if required:
            raise SystemExit("Install them yourself.")
        if "libseccomp2" in packages:
            raise SystemExit("Install them yourself. Without libseccomp2, nothing can be judged or tested.")
        print("Install them yourself. Until then, the tests that need them are skipped.")


if __name__ == "__main__":
    main(sys.argv[1:])
