"""Each device at its bytes or pins, written apart from its driver and refusing what the real one would."""
