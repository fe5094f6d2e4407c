"""The code of the keeper, the zygote and its children.

It runs on the runtime's interpreter (any Python from 3.9), so it uses the standard library alone and
imports its siblings relatively. It imports little, because every page and mapping is paid for at each fork.
"""
