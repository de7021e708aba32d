"""Five players take random steps through the API, and every step is checked from each player's side.

`steps` says what a player can try and what must have happened if it is accepted. `checks` says what must
hold after any step. Both know only the API's answers. `plots` lead to the steps that chance has missed.
For a long run:

    LIFE_SEEDS=1-50 pytest tests/life/test_life.py
"""
