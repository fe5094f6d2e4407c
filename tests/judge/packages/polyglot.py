"""Packages whose programs are in several languages, and one that is interactive."""

from tests.judge.packages.building import CURRENT, MANIFEST, case

CPP_SUM = '#include <cstdio>\nint main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n'
JAVA_SUM = """
public class Sum {
    public static void main(String[] args) {
        var in = new java.util.Scanner(System.in);
        System.out.println(Adder.add(in.nextLong(), in.nextLong()));
    }
}
"""
JAVA_ADDER = "class Adder { static long add(long a, long b) { return a + b; } }\n"
CTD = "INT(1, 9) SPACE INT(1, 9) NEWLINE\n"

# These stand in for testlib, with its arguments and exit codes and nothing else of it.
_STAND_IN = """
#include <cstdio>
#include <cstdlib>
#define OK_EXIT_CODE {right}
FILE *ouf, *ans;
void registerTestlibCmd(int, char **argv) {{ ouf = {output}; ans = fopen(argv[{answer}], "r"); }}
long readLong(FILE *file) {{ long value = -1; fscanf(file, "%ld", &value); return value; }}
void quit(bool right, const char *why) {{ fputs(why, stderr); exit(right ? OK_EXIT_CODE : {wrong}); }}
"""
TESTLIB = _STAND_IN.format(right=0, wrong=1, output='fopen(argv[2], "r")', answer=3)
PATCHED_TESTLIB = _STAND_IN.format(right=42, wrong=43, output="stdin", answer=2)
AT_LEAST_CHECKER = """
#include "testlib.h"
int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    quit(readLong(ouf) >= readLong(ans), "compared");
}
"""
TESTLIB_VALIDATOR = """
#include "testlib.h"
int main() { if (readLong(stdin) > 9) { fputs("FAIL too large", stderr); return 3; } }
"""

POLYGLOT = CURRENT | {
    "testlib.h": TESTLIB,
    "output_validator/check.cpp": AT_LEAST_CHECKER,
    "input_validators/bounds.cpp": TESTLIB_VALIDATOR,
    "input_validators/format.ctd": CTD,
    "submissions/accepted/a.cc": CPP_SUM,
    "submissions/accepted/parts/main.c": '#include <stdio.h>\n#include "add.h"\n'
    'int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b)); }\n',
    "submissions/accepted/parts/add.h": "long add(long, long);\n",
    "submissions/accepted/parts/add.c": "long add(long a, long b) { return a + b; }\n",
    "submissions/accepted/java/Sum.java": JAVA_SUM,
    "submissions/accepted/java/Adder.java": JAVA_ADDER,
    "submissions/wrong_answer/minus.cpp": CPP_SUM.replace("a + b", "a - b"),
    "emberjudge.yaml": "mistakes:\n"
    "- {name: minus, hint: Add., variants: [{file: submissions/wrong_answer/minus.cpp}]}\n",
}

GUESSING_INTERACTOR = """
import sys
secret = int(open(sys.argv[1]).read())
print("ready", flush=True)
for _ in range(7):
    guess = int(input())
    print("yes" if guess == secret else "less" if secret < guess else "more", flush=True)
    if guess == secret:
        sys.exit(42)
open(sys.argv[3] + "teammessage.txt", "w").write(f"it was {secret}")
sys.exit(43)
"""
BISECTING = """
import sys
low, high = 1, 100
sys.stdin.readline()
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = sys.stdin.readline().strip()
    if reply not in ("less", "more"):
        break
    low, high = (low, guess - 1) if reply == "less" else (guess + 1, high)
"""
COUNTING = BISECTING.replace("(low + high) // 2", "low")
GUESSING = {
    "problem.yaml": MANIFEST + "type: interactive\n",
    "statement/problem.en.md": "Guess the number.\n",
    "output_validator/interact.py": GUESSING_INTERACTOR,
    "input_validators/range.ctd": "INT(1, 100) NEWLINE\n",
    "submissions/accepted/bisect.py": BISECTING,
    "submissions/wrong_answer/count.py": COUNTING,
    "emberjudge.yaml": "mistakes:\n"
    "- {name: counts, hint: Halve., variants: [{file: submissions/wrong_answer/count.py}]}\n",
    **case("sample/1", "25\n", ""),
    "data/sample/1.interaction": "<ready\n>50\n<less\n>25\n<yes\n",
    "data/sample/2.interaction": "<ready\n>50\n<yes\n",
    "data/secret/1.in": "3\n",
    "data/secret/2.in": "87\n",
}
