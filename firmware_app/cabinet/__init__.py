"""A slot cabinet: its credit and meters, its games, and money on its way in and out. It does no I/O."""
