"""A round's one list of payments, and what the chip readers see the dealer do about it."""
