"""What to tell a learner about a verdict when there is no hint for their program."""

from judge.model.messages import msg
from judge.model.results import Verdict

ADVICE = {
    Verdict.WA: msg("advice_wa", "The output differs from the answer. Look at the first case that failed."),
    Verdict.TLE: msg("advice_tle", "Look for a loop that never ends, or find a way that does less work."),
    Verdict.MLE: msg(
        "advice_mle",
        "Look for arrays that are too large, data that keeps growing, and recursion that never ends.",
    ),
    Verdict.OLE: msg(
        "advice_ole", "Look for a print inside a loop that never ends, and remove debugging output."
    ),
    Verdict.RE: msg(
        "advice_re", "The program crashed, raised an exception, or exited with a code other than 0."
    ),
    Verdict.CE: msg("advice_ce", "The program does not compile. Mend the first line that is named."),
    Verdict.JE: msg(
        "advice_je", "The judge itself failed. This does not count against you: try again, or tell an admin."
    ),
    Verdict.SK: msg("advice_sk", "It was cancelled before any case failed. Skipped cases earn no points."),
}
