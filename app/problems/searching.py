"""Finds problems by any part of their slug, titles or tags, or of another name for what those speak of.

A problem's names are stored with its preview. A release that changes how they are made must empty
`problem_previews` in a migration, and a starting server then makes them again.
"""

import functools
import re
import unicodedata
from collections.abc import Collection, Iterable

import sqlalchemy as sa

from app.core.translation import LOCALES
from app.problems.tables import problems
from app.problems.tags import KNOWN_TAGS, tag_label

# A problem that bears one name of a line is found by all of them.
_SYNONYMS = """
    KNN, k nearest neighbours, nearest neighbour, K近邻, 最近邻
    k means, K均值
    MoE, mixture of experts, 混合专家
    BN, batch norm, batch normalisation, 批归一化, 批量归一化
    LN, layer norm, layer normalisation, 层归一化
    BPE, byte pair encoding, 字节对编码
    GQA, grouped query attention, 分组查询注意力
    MHA, multi head attention, 多头注意力
    SWA, sliding window attention, 滑动窗口注意力
    causal attention, causal self attention, causal mask, 因果自注意力
    KV cache, key value cache, KV缓存, 键值缓存
    rotary position, rotary positional embedding, RoPE, 旋转位置编码
    position encoding, positional encoding, positional embedding, 位置编码
    LoRA, low rank adaptation, 低秩适配
    DPO, direct preference optimisation, 直接偏好优化
    GRPO, group relative policy optimisation, 组相对策略优化
    RL, reinforcement learning, 强化学习
    NMS, non maximum suppression, non max suppression, 非极大值抑制
    IoU, intersection over union, 交并比
    AUC, AUROC, area under the curve, 曲线下面积
    CNN, convolution, convolutional, 卷积
    RNN, recurrent network, recurrent neural network, 循环网络, 循环神经网络
    LSTM, long short term memory, 长短期记忆
    MLP, multilayer perceptron, two layer network, 多层感知机
    BP, backprop, backpropagation, 反向传播
    GD, gradient descent, 梯度下降
    SGD, stochastic gradient descent, 随机梯度下降
    CE, cross entropy, 交叉熵
    LR, logistic regression, 逻辑回归
    PCA, principal component analysis, 主成分分析
    SVM, support vector machine, 支持向量机
    top p, nucleus sampling, 核采样
    standardise, standardising, standardisation, 标准化
    tokeniser, tokenisation, 分词器
    optimiser, optimisation
    quantise, quantised, quantisation, 量化
    matmul, GEMM, matrix multiplication, 矩阵乘法
    matrix, matrices, 矩阵
    math, maths, mathematics, 数学
    DP, dynamic programming, 动态规划, 动规
    BFS, breadth first search, 广度优先搜索, 广搜
    DFS, depth first search, 深度优先搜索, 深搜
    GCD, greatest common divisor, 最大公约数
    LCM, least common multiple, 最小公倍数
    LCS, longest common subsequence, 最长公共子序列
    LIS, longest increasing subsequence, 最长上升子序列
    LCA, lowest common ancestor, 最近公共祖先
    MST, minimum spanning tree, 最小生成树
    DSU, union find, disjoint set, 并查集
"""
# Both spellings of English become one, which need not be either.
_SPELLINGS = (
    (r"(?<=[iy])z", "s"),
    (r"(?<=[a-z]{3})our", "or"),
    (r"(?<=[a-z]{2}[tb])re(?=s?\b)", "er"),
    (r"(?<=[a-z]{2}[ae])ll(?=ed|er|ing)", "l"),
    (r"(?<=[a-z]{2}[cf])ence", "ense"),
    (r"(?<=log)ue", ""),
    (r"grey", "gray"),
)
_BETWEEN_WORDS = re.compile(r"[\s\-‐–—'’\0]+")


def search_text(slug: str, titles: Iterable[str], tags: Collection[str]) -> str:
    """The names to store for a problem. Their words are joined, so that `kmeans` is a part of `K-Means`."""
    names = [slug, *titles, *tags]
    names += [label for tag in tags for label in _tag_labels().get(_respelled(tag), ())]
    own = "\n".join(" ".join(_words(_respelled(name))) for name in names)
    names += [name for pattern, synonyms in _synonyms() if pattern.search(own) for name in synonyms]
    forms = (form(name) for name in names for form in (_folded, _respelled))
    return " ".join(dict.fromkeys("".join(_words(form)) for form in forms))


def matches(search: str) -> sa.ColumnElement[bool]:
    """Whether each word of a search is a part of one of a problem's names."""
    if "\0" in search:  # PostgreSQL's text cannot hold it
        return sa.false()

    def has(word: str) -> sa.ColumnElement[bool]:
        forms = {"".join(_words(form(word))) for form in (_folded, _respelled)}
        return sa.or_(*(problems.c.search_text.contains(form, autoescape=True) for form in sorted(forms)))

    return sa.and_(sa.true(), *map(has, search.split()))


def _folded(text: str) -> str:
    """The text without case, and with the full-width letters of a Chinese keyboard as ordinary ones."""
    return unicodedata.normalize("NFKC", text).casefold()


def _respelled(text: str) -> str:
    text = _folded(text)
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _words(text: str) -> list[str]:
    return _BETWEEN_WORDS.split(text)


@functools.cache
def _tag_labels() -> dict[str, list[str]]:
    """A known tag in every locale, by each of those forms."""
    labels = ([tag_label(tag, locale) for locale in LOCALES] for tag in KNOWN_TAGS)
    return {_respelled(label): each for each in labels for label in each}


@functools.cache
def _synonyms() -> list[tuple[re.Pattern[str], list[str]]]:
    """Each line of synonyms, after a pattern that finds any of them as whole words."""

    def pattern(name: str) -> str:
        before = "(?<![a-z])" if name[0].isascii() else ""
        after = "s?(?![a-z])" if name[-1].isascii() else ""
        return before + " ?".join(_words(_respelled(name))) + after

    lines = [line.strip().split(", ") for line in _SYNONYMS.strip().splitlines()]
    return [(re.compile("|".join(map(pattern, names))), names) for names in lines]
