"""Hints on why C and C++ programs fail, or do not compile."""

import re
import signal

from judge.languages.advice import DIVIDED_BY_ZERO, FULL_WIDTH
from judge.languages.c_like import sure_code, without_literals
from judge.languages.language import Probe
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult

BAD_MEMORY = msg(
    "hint_bad_memory",
    "Your program touched memory that is not its own (a segmentation fault). Check array sizes against the "
    "largest input, indexes, pointers, empty containers, and the & in scanf.",
)
OVERWROTE = msg(
    "hint_overwrote_memory",
    "Your program damaged its own memory. Look for an index outside an array, vector or string, "
    "and for something that is freed twice.",
)
ASSERTION = msg("hint_assertion", "An assert failed in your program.")
NOT_A_NUMBER = msg(
    "hint_stoi",
    "stoi or a function like it was given text that is not a number, or a number too large for its type.",
)
OUT_OF_RANGE = msg(
    "hint_out_of_range",
    "A position lies outside its string or container, or a key is missing. Check at, substr and erase.",
)
BAD_SIZE = msg("hint_bad_size", "Your program asked for an array, vector or string of negative or huge size.")
UNCAUGHT = msg("hint_uncaught", "Your program threw an exception that nothing caught.")
NO_RETURN = msg(
    "hint_missing_return",
    "A function that should return a value reached its end without a return. After that, a C++ program may "
    "do anything. Return a value on every path, or declare the function void.",
)
OPENS_A_FILE = msg(
    "hint_opens_a_file",
    "Your program opens a file, but here it must read standard input and write standard output. "
    "Remove freopen, fopen or fstream, or put it between #ifndef ONLINE_JUDGE and #endif.",
)
VOID_MAIN = msg("hint_void_main", "main must return int. Write int main(), and end it with return 0.")
I64 = msg(
    "hint_i64",
    "%I64d and %I64u work only on Windows. Here they do not read or print 64 bits: use %lld or %llu.",
)
FLUSHED_INPUT = msg(
    "hint_fflush_stdin",
    "fflush(stdin) does not discard the rest of a line here. To skip a line break, call getchar(), "
    'or put a space before %c, as in scanf(" %c", &c).',
)
NO_MAIN = msg(
    "hint_no_main", "The program has no function called main. Write int main(), and check its spelling."
)
GETS = msg(
    "hint_gets",
    "gets was removed from the language in C11 and C++14. Use fgets(s, sizeof s, stdin), which keeps the "
    "line break, or in C++ cin.getline(s, sizeof s).",
)
ARRAY_AT_OFFSET = msg(
    "hint_cin_pointer",
    "Since C++20, >> reads into a whole char array, but not through a pointer such as s + 1. "
    'Use scanf("%s", s + 1), or read a string.',
)
NO_KEYBOARD = msg(
    "hint_getch",
    "getch and kbhit exist only on Windows, and here no keyboard is attached. Remove a call that only keeps "
    "the window open; to read a character, use getchar().",
)

_LAST_WORDS = {  # of the C and C++ libraries, before they abort
    re.compile(rb"what\(\):  sto[a-z]{1,3}\n"): NOT_A_NUMBER,
    re.compile(rb"instance of 'std::out_of_range'"): OUT_OF_RANGE,
    re.compile(rb"instance of 'std::(length_error|bad_array_new_length)'"): BAD_SIZE,
    re.compile(rb"terminate called after throwing"): UNCAUGHT,
    re.compile(
        rb"(free|malloc|realloc|munmap_chunk)\(\): |malloc assertion|double free|corrupted |\*\*\* "
    ): OVERWROTE,
    re.compile(rb": Assertion `"): ASSERTION,
}
_VOID_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_I64 = re.compile(r"%\d{0,3}I64[diux]")
_FLUSHED_INPUT = re.compile(r"\bfflush ?\( ?stdin ?\)")


def advise(run: RunResult, source: str) -> Message | None:
    if run.exit_code > 0:
        return VOID_MAIN if _VOID_MAIN.search(sure_code(source)) else None
    match -run.exit_code:
        case signal.SIGSEGV | signal.SIGBUS:
            return BAD_MEMORY
        case signal.SIGFPE:
            return DIVIDED_BY_ZERO
        case signal.SIGABRT:
            return next((hint for words, hint in _LAST_WORDS.items() if words.search(run.stderr)), None)
    return None


def advise_on_output(output: bytes, source: str) -> Message | None:
    code = sure_code(source)
    return I64 if _I64.search(code) else FLUSHED_INPUT if _FLUSHED_INPUT.search(code) else None


# An `fopen` in a condition only asks whether the file is there.
_OPENING = re.compile(
    r"""\bfreopen\s{0,9}\((?!\s{0,9}(NULL|nullptr|0|"/dev/)|[^;()]{0,200}stderr)
    | (?:[=,]|scanf\()\s{0,9}fopen\s{0,9}\(
    | (?:fstream\s{1,9}\w{1,99}|\.open)\s{0,9}[({](?=\s{0,9}")""",
    re.VERBOSE,
)
_OPENED_STATUS = 86
# The last option leaves the compiler no other cause for a trap.
_TRAP_AT_THE_END = (
    "-fsanitize=return",
    "-fsanitize-undefined-trap-on-error",
    "-fno-isolate-erroneous-paths-dereference",
)
_STATEMENT = re.compile(r"([^;{}]*)([;{}]|\Z)")
_MACRO = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
_FUNCTION = re.compile(
    r"[\w>][\s*&]{1,9}(?!main\b)(?:[\w:]{1,99}|operator[^\w;]{1,9})\s{0,9}\(|\]\s{0,9}\(|\)\s{0,9}->"
)
_NO_FUNCTION = re.compile(r"\b(?:void|if|else|for|while|switch|catch|do)\b")
_RETURN = re.compile(r"\s*return\b")


def probe(source: str, names_files: bool, *, is_cpp: bool) -> Probe | None:
    """Returns a build that stops at a file's opening or a missing return, if the source may have either."""
    code = sure_code(source)
    opens = not names_files and _OPENING.search(code)
    may_not_return = is_cpp and "__builtin_trap" not in source and _may_not_return(code)
    if not (opens or may_not_return):
        return None
    hints = {_OPENED_STATUS: OPENS_A_FILE} if opens else {}
    if may_not_return:
        hints |= {-signal.SIGILL: NO_RETURN, -signal.SIGTRAP: NO_RETURN}
    stopping = (
        _OPENING.sub(rf"\g<0>(__builtin__exit({_OPENED_STATUS}), 0) ? 0 : ", source) if opens else source
    )
    return Probe(stopping, _TRAP_AT_THE_END if may_not_return else (), hints)


def _may_not_return(code: str) -> bool:
    """Whether some function with a value has another last statement than a return. It only spares builds."""
    has_value: list[bool] = []  # for each brace that is open
    last = ""
    for text, mark in _STATEMENT.findall(_MACRO.sub("", without_literals(code))):
        if mark == "{":
            head = text[:300]
            has_value.append(bool(_FUNCTION.search(head)) and not _NO_FUNCTION.search(head))
        elif mark == "}" and has_value and has_value.pop() and not _RETURN.match(last):
            return True
        last = text if mark == ";" else ""
    return False


# Only the first error is read: the others may follow from it, and the lines between them quote the source.
_FIRST_ERROR = re.compile(r"^\S.{0,300}?(?:error: |(?=undefined reference))(.*)", re.MULTILINE)
_UNKNOWN_NAME = re.compile(
    r"'(\w+)' (?:was not declared|does not name a type|undeclared|is not a member of 'std')"
    r"|(?:undefined reference to|implicit declaration of function|unknown type name) [`'](\w+)'"
)
_WINDOWS_HEADER = re.compile(
    r"(conio|windows|stdafx|pch|tchar|process|io|direct|dos|crtdbg|intrin)\.h(?=: No such file)",
    re.IGNORECASE,
)
_OLD_HEADER = re.compile(r"(iostream|iomanip|fstream)\.h: No such file")
_CLASH = re.compile(
    r"reference to '(\w+)' is ambiguous|'[^']{0,99}?(\w+)(?: ?\[\d*\])*' redeclared as different kind"
)
_NO_BODY = re.compile(r"undefined reference to [`']([\w:]+)(\(?)")
_FULL_WIDTH = re.compile(r"stray '\\(302|342|343|357)'|extended character|\\U0000(ff|30|20[12])")
# What Windows' compilers have, and what standard C has in its place.
_WINDOWS_NAMES = {
    **{f"{name}_s": name for name in ("scanf", "sscanf", "printf", "strcpy", "strcat", "strncpy", "strtok")},
    **dict.fromkeys(("itoa", "_itoa", "ltoa", "sprintf_s"), "snprintf"),
    **dict.fromkeys(("stricmp", "_stricmp", "strcmpi"), "strcasecmp"),
    **dict.fromkeys(("strlwr", "_strlwr"), "tolower"),
    **dict.fromkeys(("strupr", "_strupr"), "toupper"),
    **dict.fromkeys(("__int64", "_int64"), "long long"),
    "gets_s": "fgets",
    "strrev": "std::reverse",
    "_TCHAR": "int main()",
}


def advise_on_compiling(message: str, source: str) -> Message | None:
    if not (first := _FIRST_ERROR.search(message)):
        return None
    error, notes = first[1], message[first.end() :]
    if found := _WINDOWS_HEADER.match(error):
        return msg(
            "hint_windows_header",
            "{header} belongs to compilers for Windows. Remove that #include, and any call that needs it.",
            header=found[0],
        )
    if found := _OLD_HEADER.match(error):
        return msg(
            "hint_old_header",
            "Standard C++ has no {name}.h. Write #include <{name}>, and then using namespace std;",
            name=found[1],
        )
    if "'::main' must return 'int'" in error:
        return VOID_MAIN
    if _FULL_WIDTH.search(error):
        return FULL_WIDTH
    if error.startswith("no match for 'operator>>'") and error.endswith("and 'char*')"):
        return ARRAY_AT_OFFSET
    if (found := _CLASH.match(error)) and _is_the_librarys(found[1] or found[2], notes):
        return msg(
            "hint_name_taken",
            "The standard library has its own {name}, which clashes with yours. Give yours another name.",
            name=found[1] or found[2],
        )
    if (found := _UNKNOWN_NAME.match(error)) and (advice := _on_unknown_name(found[1] or found[2])):
        return advice
    if (found := _NO_BODY.match(error)) and (found[2] or f"{found[1]}(" in source):
        return msg(
            "hint_no_body",
            "{name} is called, but no body is found for it. Check its spelling and its parameters, "
            "and in C, remove inline.",
            name=found[1],
        )
    return None


def _is_the_librarys(name: str, notes: str) -> bool:
    """Whether the compiler places another declaration of the name outside the source."""
    return bool(re.search(rf"^(?!solution\.)\S+: note: .*\b{name}\b", notes, re.MULTILINE))


def _on_unknown_name(name: str) -> Message | None:
    if name in _WINDOWS_NAMES:
        return msg(
            "hint_windows_name",
            "{name} belongs to compilers for Windows. Here, use {standard}.",
            name=name,
            standard=_WINDOWS_NAMES[name],
        )
    if name.lstrip("_") in ("getch", "getche", "kbhit"):
        return NO_KEYBOARD
    return {"gets": GETS, "main": NO_MAIN}.get(name)
