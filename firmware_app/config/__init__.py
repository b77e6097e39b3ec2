"""The table file: its schema, its validation, its wiring and its commented form."""
