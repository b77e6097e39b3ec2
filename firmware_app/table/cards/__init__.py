"""The cards and moves of one round. Only this package holds the value of a face-down card."""
