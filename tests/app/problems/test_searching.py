import re

import pytest

from tests.app.main.test_upgrading import restore
from tests.support.installation import get, unique
from tests.support.server import sum_problem


def found(client, search):
    return {each["slug"] for each in get(client, "/problems", q=search)["items"]}


@pytest.mark.parametrize(
    ("search", "wanted", "unwanted"),
    [
        ("预处理", "fill-and-standardise", "batch-norm"),
        ("优化", "adamw-step", "k-means"),
        ("强化", "grpo-advantages", "lora"),
        ("归一化", "layer-norm", "lora"),
        ("KNN", "k-nearest-neighbours", "k-means"),
        ("ｋｎｎ", "k-nearest-neighbours", "k-means"),
        ("K近邻", "k-nearest-neighbours", "k-means"),
        ("nearest neighbors", "k-nearest-neighbours", "k-means"),
        ("neighbou", "k-nearest-neighbours", "k-means"),
        ("kmeans", "anchor-boxes", "dbscan"),
        ("k-means 聚类", "k-means", "dbscan"),
        ("MoE", "expert-routing", "lora"),
        ("normaliz", "batch-norm", "lora"),
        ("standardization", "fill-and-standardise", "lora"),
        ("quantized", "int8-matmul", "lora"),
        ("NMS", "non-max-suppression", "anchor-boxes"),
        ("GQA", "grouped-query-attention", "causal-attention"),
        ("RNN", "lstm-forward", "conv2d"),
    ],
)
def test_page_and_api_find_the_same_built_in_problems(server, search, wanted, unwanted):
    client = server.client()
    slugs = found(client, search)
    assert wanted in slugs and unwanted not in slugs
    for lang in ("en", "zh"):
        page = client.get(f"{server.url}/", params={"q": search, "lang": lang}).text
        assert set(re.findall(r'href="/problems/([\w-]+)"', page)) == slugs


def test_teachers_problem_is_found_in_the_other_spelling_and_locale(server):
    mark = unique("mark")
    slug = server.add_problem(
        sum_problem(title=f"Gray Color Centers by BFS {mark}", tags=["归一化", "greedy"])
    )
    for search in ("grey colour centre", "广度优先", "normalisation", "normalization", "贪心"):
        assert found(server.admin, f"{mark} {search}") == {slug}, search
    for search in ("%", "gr_y", "DFS"):
        assert not found(server.admin, f"{mark} {search}"), search


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_problems_of_earlier_releases_are_found_by_their_other_names(embedded, release):
    tag = "UPDATE problem_versions SET body = json_set(body, '$.tags[0]', 'normalisation');"
    restore(embedded, tag, release)
    assert "sum" in found(embedded.serve(slots=0).admin, "归一 normaliz")
