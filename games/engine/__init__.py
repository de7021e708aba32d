"""What all games share, with no Django, I/O, clock or global randomness."""
