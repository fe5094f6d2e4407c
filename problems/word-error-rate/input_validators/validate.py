import re

from emberkit import Input, Int


def count_words(read, label):
    line = read.text(label).rstrip(" \t")
    read.require(
        line == label or line.startswith(label + " "),
        f"the line must start with {label} and a space",
        f"这一行必须以 {label} 和一个空格开头",
    )
    sentence = line[len(label) + 1 :]
    read.require(
        re.fullmatch(r"[A-Za-z' ,.?!]*", sentence),
        "a sentence may have only English letters, spaces and the marks ' , . ? !",
        "句子只能包含英文字母、空格和 ' , . ? ! 这几种符号",
    )
    count = len(re.findall(r"[A-Za-z']+", sentence))
    read.require(
        count <= 150 and len(sentence) <= 2000,
        "a sentence may have at most 150 words and 2000 characters",
        "每个句子至多有 150 个单词、2000 个字符",
    )
    return count


with Input() as read:
    words = 0
    for _ in range(read.value(n=Int(1, 10))):
        words += count_words(read, "REF:")
        count_words(read, "HYP:")
    read.require(words, "some reference must have a word", "至少要有一条参考文本含有单词")
