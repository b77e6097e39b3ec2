"""The stored format: events, outcomes, rules and the snapshot, and which of their fields people may read."""
