"""The two database backends, and the work on the database when a process starts and stops."""
