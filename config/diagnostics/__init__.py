"""Log formats, and one-line reports of a failed start."""
