"""Gets stored submissions judged, and wakes those who wait for them.

    route → stored and enqueued in one transaction → Worker → graded → ledger → Hub → waiter

There are two queues. `embedded` treats the unfinished rows of SQLite as the queue, and `postgres` uses
PgQueuer. Both feed the same `Worker`.
"""
