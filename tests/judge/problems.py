"""Problems and programs that several tests of the judge use."""

from judge.model.blobs import FolderStore
from judge.packages import read_package
from tests.judge.packages.building import zipped

ENDLESS = "while True: pass"
REJECTING_CHECKER = """
import sys
wanted = open(sys.argv[2]).read().strip()
open(sys.argv[3] + "judgemessage.txt", "w").write(f"wanted {wanted}\\nsecond line" + "!" * 5000)
open(sys.argv[3] + "diffposition.txt", "w").write("0 0")
sys.exit(43)
"""


def read(folder, files):
    """The problem of a package with these files, and the store of its data."""
    (folder / "package.zip").write_bytes(zipped(files))
    store = FolderStore(folder)
    return read_package(folder / "package.zip", store).problem, store
