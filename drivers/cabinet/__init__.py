"""The slot cabinet's money devices: the bill and ticket validator, and the ticket printer."""
