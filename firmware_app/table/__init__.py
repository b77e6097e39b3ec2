"""A table with a dealer: its round, its stakes, and where its results come from. It does no I/O."""
