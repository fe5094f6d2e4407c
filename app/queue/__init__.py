"""Hands work to whichever process has slots, and wakes those who wait for it. It knows no feature.

A *task* is plain data that any worker can perform, usually while a request waits. A *ticket* stands for work
that is stored, and so outlives a restart: a submission, or a task that nobody waits for. `embedded` passes
both straight to this process's `Worker`, and `postgres` goes through PgQueuer.
"""
