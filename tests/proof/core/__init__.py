"""Seeded random events through the pure core, with money, secrecy and replay checked. See docs/limits.md."""
