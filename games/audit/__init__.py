"""The audit of the store. It takes no lock and writes nothing, so moves go on meanwhile."""
