"""The queue of nodes that share only PostgreSQL. PgQueuer holds the jobs; NOTIFY wakes the waiters."""
