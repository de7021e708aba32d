"""The Django side of Rainbow World: the read model of its stacks and cards, and its book."""
