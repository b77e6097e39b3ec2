"""Captures: a table's wires with their times, in a file that can be replayed elsewhere. See docs/capture.md."""
