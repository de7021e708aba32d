"""The path from a socket to a view: limits, scheduling and deadlines."""
