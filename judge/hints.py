"""Hints that fit any problem. Each is a fixed text, so it carries nothing from a hidden case."""

import re

from judge.compare import number
from judge.examiner import Outcome
from judge.results import Hint, Verdict
from judge.sandbox.model import MAX_THREADS, Raised, Stop
from judge.sandbox.runtimes import Runtime

_LOOKED_AT_BYTES = 256 * 1024
_PROMPT = re.compile(r"""\binput\(\s*[fr]?(["'])(.{1,200}?)\1\s*\)""")
_PARSED_NOTHING = re.compile(rb"^ValueError: .*(: b?''|, got 0\))$", re.MULTILINE)
_NEXT_WORD = re.compile(r"\bnext\(\w+\)")
_SPLIT_ON_ONE_SPACE = re.compile(r"""split\((" "|' ')\)""")
_NETWORKING = {"socket", "urllib", "http"}
_WRAPPING = re.compile(rb"(?:np\.\w+|array|tensor)\(|dtype=[\w.]+|[][(),'\"]")


def _hint(en: str, zh: str) -> Hint:
    return Hint(text={"en": en, "zh": zh})


NO_OUTPUT = _hint(
    "Your program printed nothing. Check that it prints the result, and that its main function is called.",
    "程序没有任何输出。请检查是否用 print 输出了结果，以及主函数是否真的被调用。",
)
PROMPT = _hint(
    'The prompt in input("…") is printed, and counts as output. Call input() with nothing in the brackets.',
    'input("…") 里的提示语会被打印出来，算作输出的一部分。请改用不带参数的 input()。',
)
LETTER_CASE = _hint(
    "Your output differs from the answer only in upper and lower case.",
    "输出与答案只有字母大小写不同。",
)
NEGATIVE_ZERO = _hint(
    "You print a zero with a minus sign, such as -0.00. Print it without the sign.",
    "输出里有带负号的零（例如 -0.00），请去掉负号。",
)
NUMBER_FORMAT = _hint(
    "The numbers are right, but their format is not. "
    "Check the number of decimals, and print no brackets or commas.",
    "数值是对的，但格式不对。请检查小数位数，并且不要输出括号或逗号。",
)
BRACKETS = _hint(
    "The values are right, but they are printed with brackets, commas or quotes. Print only the values.",
    "内容是对的，但输出里带了括号、逗号或引号。请只输出值本身。",
)
SPACING = _hint(
    "The words are right, but this problem also checks the spaces and line breaks between them.",
    "内容是对的，但这道题还会检查空格和换行。",
)
TOO_FEW_LINES = _hint(
    "Your output has fewer lines than the answer. Check your loop bounds against the output format.",
    "输出的行数比答案少。请对照输出格式检查循环的范围。",
)
TOO_MANY_LINES = _hint(
    "Your output has more lines than the answer. "
    "Check your loop bounds, and send debugging output to stderr.",
    "输出的行数比答案多。请检查循环的范围，调试信息请写到 stderr。",
)
END_OF_INPUT = _hint(
    "Your program reads past the end of the input. Check how many lines it reads against the input format.",
    "程序在输入结束之后还在继续读取。请对照输入格式检查读了多少行。",
)
CONFINED = _hint(
    "Programs here cannot start processes, use the network, or read or write files. "
    "Read standard input and write standard output; the threading module is fine.",
    "评测环境不允许创建进程、访问网络或读写文件。请从标准输入读取，向标准输出写入；可以使用 threading 模块。",
)
NO_SUCH_MODULE = _hint(
    "That module is not available. Python has the standard library and numpy; "
    "for torch, choose the PyTorch language if this judge lists it.",
    "该模块不可用。Python 环境只有标准库和 numpy；如需 torch，请选择 PyTorch 语言（若本站提供）。",
)
DEEP_RECURSION = _hint(
    "The recursion went too deep. Check the base case, or raise the limit with sys.setrecursionlimit.",
    "递归太深了。请检查终止条件，或用 sys.setrecursionlimit 提高上限。",
)
TOO_MANY_THREADS = _hint(
    f"Your program had more than {MAX_THREADS} threads at once.",
    f"程序同时运行的线程超过了 {MAX_THREADS} 个。",
)

_BY_EXCEPTION = {
    "EOFError": END_OF_INPUT,
    "PermissionError": CONFINED,
    "FileNotFoundError": CONFINED,
    "ModuleNotFoundError": NO_SUCH_MODULE,
    "RecursionError": DEEP_RECURSION,
}


def general_hint(outcome: Outcome, answer: bytes | None, source: str) -> Hint | None:
    """`answer` is None where other outputs may be right too, so that nothing follows from comparing."""
    run = outcome.run
    if run.stopped is Stop.THREADS:
        return TOO_MANY_THREADS
    if outcome.verdict is Verdict.RE and run.raised:
        return _from_exception(run.raised, run.stderr, source)
    if outcome.verdict is not Verdict.WA:
        return None
    output = run.stdout
    if not output or output.isspace():
        return NO_OUTPUT
    prompts = [prompt.encode() for _, prompt in _PROMPT.findall(source)[:10]]
    if any(prompt.strip() and prompt in output and prompt not in (answer or b"") for prompt in prompts):
        return PROMPT
    if answer is None or max(len(output), len(answer)) > _LOOKED_AT_BYTES:
        return None
    return _from_comparing(output, answer)


def _from_exception(raised: Raised, stderr: bytes, source: str) -> Hint | None:
    if raised.type == "StopIteration" and raised.line:
        takes_a_word = _NEXT_WORD.search(source.encode().splitlines()[raised.line - 1].decode())
        return END_OF_INPUT if takes_a_word and ("stdin" in source or "open(0" in source) else None
    if raised.type == "OSError":  # as a failed look-up or download is reported
        return CONFINED if Runtime.imports_of(source) & _NETWORKING else None
    # Where input() raises, readline() returns an empty string. So does splitting two spaces on one.
    if "readline" in source and _PARSED_NOTHING.search(stderr) and not _SPLIT_ON_ONE_SPACE.search(source):
        return END_OF_INPUT
    return _BY_EXCEPTION.get(raised.type)


def _from_comparing(output: bytes, answer: bytes) -> Hint | None:
    got, expected = output.split(), answer.split()
    if got == expected:
        return SPACING
    if len(got) == len(expected):
        wrong = [(token, right) for token, right in zip(got, expected, strict=True) if token != right]
        if all(token.lower() == right.lower() for token, right in wrong):
            return LETTER_CASE
        if all(token == b"-" + right and number(right) == 0 for token, right in wrong):
            return NEGATIVE_ZERO
    bare = _WRAPPING.sub(b" ", output).split()
    if bare == expected:
        return BRACKETS
    if len(bare) == len(expected) and all(map(_same_but_for_format, bare, expected)):
        return NUMBER_FORMAT
    lines, expected_lines = (
        sum(1 for line in text.splitlines() if line.strip()) for text in (output, answer)
    )
    if len(got) < len(expected) and lines < expected_lines:
        return TOO_FEW_LINES
    if len(got) > len(expected) and lines > expected_lines:
        return TOO_MANY_LINES
    return None


def _same_but_for_format(token: bytes, right: bytes) -> bool:
    value, right_value = number(token), number(right)
    if value is None or right_value is None:
        return token == right
    if b"." not in right:
        return value == right_value and (token == right or abs(value) < 2**53)
    return round(value, len(right.partition(b".")[2])) == right_value
