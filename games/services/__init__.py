"""All that writes to a match."""
