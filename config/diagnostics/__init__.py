"""The log's format and handler, and one-line reports of a failed start."""
