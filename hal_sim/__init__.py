"""Simulated devices, and the people who use them. It replaces the wire, never a driver."""
