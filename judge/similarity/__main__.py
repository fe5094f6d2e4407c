"""The child process of `alike_pairs`."""

import pickle
import sys

from judge.similarity.matching import rank_pairs

pickle.dump(rank_pairs(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
