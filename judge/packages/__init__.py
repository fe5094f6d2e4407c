"""Problems in and out: ICPC packages, plain zips, JSON and other judges' exports, all read into one model.

Nothing here runs a package's code, and all of it works on any operating system.
"""

from judge.packages.extras import apply_edits
from judge.packages.icpc.writer import write_package
from judge.packages.json_problem import ProblemJson, read_json
from judge.packages.package import Imported
from judge.packages.reading import read_package
from judge.packages.text import decode_text
from judge.packages.zipping import zip_folder

__all__ = [
    "Imported",
    "ProblemJson",
    "apply_edits",
    "decode_text",
    "read_json",
    "read_package",
    "write_package",
    "zip_folder",
]
