"""The code that all games share. It uses no Django, I/O, clock or global randomness."""
