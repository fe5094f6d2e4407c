"""Hands work to whichever process has slots, and wakes those who wait for it. It knows no feature.

A *ticket* stands for a stored submission, and a *task* is work that a request waits for. There are two
queues: `embedded` passes both straight to this process's `Worker`, and `postgres` goes through PgQueuer.
"""
