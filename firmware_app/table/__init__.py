"""The table: a deterministic function of its events. It does no I/O and reads no clock."""
