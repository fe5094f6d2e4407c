"""`python -m tests.support.first_problems`: starts this environment's server, and judges three problems."""

import tempfile

from tests.support.server import ROOT, Server, submit


def judge_reference(client, slug):
    """Submits a built-in problem's reference, which must pass every case of the package."""
    package = ROOT / "problems" / slug
    judged = submit(client, slug, (package / "submissions/accepted/reference.py").read_text())
    cases = len(list(package.glob("data/**/*.ans")))
    assert (judged["verdict"], len(judged["cases"])) == ("AC", cases), judged
    return f"{slug}: AC on {cases} cases"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data, first_start=True) as server:
        for slug in ("causal-attention", "int8-matmul", "multi-scale-attention"):
            print(judge_reference(server.admin, slug))
