"""Java."""

import re

from judge.languages import jdk
from judge.languages.java_hints import advise, advise_on_compiling, advise_on_output
from judge.languages.language import Language
from judge.sandbox.toolchain import Recipe

_ENTRY = "Main.java"
_SELF_TEST = """
public class Main {
    public static void main(String[] args) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        System.out.println(input.nextInt() + input.nextInt());
    }
}
"""


JAVA = Language(
    name="java",
    title="Java",
    family="java",
    endings=(".java",),
    entry=_ENTRY,
    keeps_entry=True,
    icpc_codes=("java",),
    editor_mode="java",
    lexer="java",
    skeleton=(
        "import java.io.*;\nimport java.util.*;\n\npublic class Main {\n"
        "    public static void main(String[] args) throws IOException {\n        \n    }\n}\n"
    ),
    command=("javac",),
    install="install a JDK, version 11 or later: the package default-jdk-headless",
    runtime=lambda name, command: Recipe(
        name,
        entry=_ENTRY,
        self_test=_SELF_TEST,
        command=tuple(command),
        find=jdk.find,
        exceptions=frozenset(jdk.EXCEPTIONS),
    ),
    client_options=re.compile(
        r"-Xlint(:[a-z,-]{1,200})?|-Werror|-nowarn|-deprecation|-g|-parameters|--(release|source|target)=\d\d?",
        re.ASCII,
    ),
    telltale=re.compile(
        r"^import java\.[\w.*]+;|\bpublic static void main[ \t]*\([ \t]*String", re.MULTILINE
    ),
    error_line=re.compile(r"^[^\s:]+\.java:(\d{1,9}): error", re.MULTILINE),
    advise=advise,
    advise_on_output=advise_on_output,
    advise_on_compiling=advise_on_compiling,
    prompt=re.compile(
        r'print(?:ln)?\("(?P<text>[^"\\\n]{3,200})"\);\s{0,99}[^;{}]{0,99}\.(?:next\w{0,10}|readLine)\(\)'
    ),
)
