"""Cammegh roulette wheels."""
