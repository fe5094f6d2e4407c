"""C and C++."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judge.languages import gcc
from judge.languages.c_hints import advise, advise_on_compiling, advise_on_output, probe
from judge.languages.language import Language
from judge.sandbox.toolchain import Recipe

_C_ENDINGS = (".c",)
_CPP_ENDINGS = (".cpp", ".cc", ".cxx", ".c++", ".C")
_OPTIONS = ("-O2", "-DONLINE_JUDGE")  # an operator's own come later, and so win
_SELF_TEST = """
#include <stdio.h>
int main(void) {
    int a, b;
    return scanf("%d %d", &a, &b) != 2 || printf("%d\\n", a + b) < 0;
}
"""


def _c(name: str, command: Sequence[str]) -> Recipe:
    find = partial(gcc.find, dialect="c", suffixes=_C_ENDINGS, header=None)
    compiler = (command[0], *_OPTIONS, *command[1:])
    return Recipe(name, entry=C.entry, self_test=_SELF_TEST, command=compiler, find=find)


def _cpp(name: str, command: Sequence[str]) -> Recipe:
    find = partial(gcc.find, dialect="c++", suffixes=_CPP_ENDINGS, header="bits/stdc++.h")
    return replace(_c(name, command), entry=CPP.entry, find=find)


_CLIENT_OPTIONS = re.compile(
    r"""-std=(c|gnu)(\+\+)?\d[\dxyzabc] | -ansi | -pedantic(-errors)? | -O([0-3sg]|fast)? | -g[0-3]? | -w
    | -W[a-z][a-z\d+=-]{2,60} | -D[A-Za-z_]\w{0,60}(=[\w.+-]{0,60})? | -U\w{1,60} | -l(m|pthread) | -pthread
    | -static | -s | -m(arch=native|tune=native|avx2?|sse[234](\.[12])?|popcnt|bmi2?)
    | -f(no-)?(exceptions|rtti|asm|builtin|common|wrapv|trapv|permissive|fast-math|unroll-loops
    | strict-aliasing|stack-protector(-all|-strong)?|(un)?signed-char|omit-frame-pointer)""",
    re.VERBOSE | re.ASCII,
)


C = Language(
    name="c",
    title="C",
    family="c",
    endings=_C_ENDINGS,
    entry="solution.c",
    icpc_codes=("c",),
    editor_mode="cpp",
    lexer="c",
    skeleton="#include <stdio.h>\n\nint main(void) {\n    \n    return 0;\n}\n",
    command=("gcc", "-std=gnu17"),
    install="install the package gcc",
    runtime=_c,
    client_options=_CLIENT_OPTIONS,
    telltale=re.compile(r"^#[ \t]*include[ \t]*<\w+\.h>", re.MULTILINE),
    error_line=re.compile(
        r"^solution\.\w+:(\d{1,9}):(?:\d+:)? +(?:(?:fatal )?error|required from)", re.MULTILINE
    ),
    advise=advise,
    advise_on_output=advise_on_output,
    advise_on_compiling=advise_on_compiling,
    prompt=re.compile(
        r'(?:printf|puts|cout)[ (<]{1,4}"(?P<text>[^"%\\\n]{3,200})(?:\\n)?"'
        r"[^;\n]{0,20};\s{0,99}(?:scanf|cin|gets|getline)"
    ),
    probe=partial(probe, is_cpp=False),
)
CPP = replace(
    C,
    name="cpp",
    title="C++",
    family="cpp",
    endings=_CPP_ENDINGS,
    entry="solution.cpp",
    icpc_codes=("cpp",),
    subsets=(C.family,),
    older=("cpp17", "cpp14"),
    lexer="cpp",
    skeleton="#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n    \n    return 0;\n}\n",
    command=("g++", "-std=gnu++20"),
    runtime=_cpp,
    probe=partial(probe, is_cpp=True),
    install="install the package g++",
    telltale=re.compile(
        r"^(#[ \t]*include[ \t]*<(\w+|bits/stdc\+\+\.h)>|using namespace std;)", re.MULTILINE
    ),
)
CPP17 = replace(CPP, name="cpp17", title="C++17", older=("cpp14",), command=("g++", "-std=gnu++17"))
CPP14 = replace(CPP, name="cpp14", title="C++14", older=(), command=("g++", "-std=gnu++14"))
