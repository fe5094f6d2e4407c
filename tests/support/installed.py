"""`python -m tests.support.installed VENV`: checks an emberjudge that was installed outside the checkout."""

import os
import re
import sys
import tempfile
from pathlib import Path

from tests.support.first_problems import judge_reference
from tests.support.server import ROOT, Server


def main(venv):
    os.environ.pop("PYTHONPATH", None)  # or the installed command would import the checkout
    (bundled,) = venv.glob("lib/python*/site-packages/app/_bundled")
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, command=str(venv / "bin/emberjudge"), first_start=True) as server,
    ):
        for package in sorted(each.parent for each in ROOT.glob("problems/*/problem.yaml")):
            problem = server.admin.get(f"/problems/{package.name}").raise_for_status().json()
            if problem["style"] == "quiz":
                assert len(problem["questions"]) == 20
            elif problem["unavailable"]:
                assert "pip install torch" in problem["unavailable"]
            else:
                judge_reference(server.admin, package.name)

        answer = next(bundled.glob("problems/*/data/secret/*.ans"))
        theft = server.admin.post("/runs", json={"source": f"print(open({str(answer)!r}).read())"}).json()
        assert theft["error"]["type"] in ("PermissionError", "FileNotFoundError"), theft

        for path in ("/docs", "/", "/problems/int8-matmul?lang=zh"):
            page = server.admin.get(server.url + path).raise_for_status().text
            for asset in re.findall(r'(?:src|href)="(/static[^"]+)"', page):
                server.admin.get(server.url + asset).raise_for_status()
        assert "<math" in page
        assert "提交" in page
    print("The installed emberjudge migrates, serves its pages and judges.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
