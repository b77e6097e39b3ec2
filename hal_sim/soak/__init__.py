"""Seeded random play with faults, written as a script and checked after every round."""
