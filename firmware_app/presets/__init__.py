"""A table file for each game, holding only what differs from the defaults.

Each begins with a comment that says what it is, for `croupier init --help`.
"""
