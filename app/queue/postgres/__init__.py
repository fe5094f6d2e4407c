"""The queue of nodes that share only PostgreSQL. PgQueuer holds its entries; NOTIFY wakes the waiters."""
