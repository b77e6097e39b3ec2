"""Timed backups to a second disk, and putting a table back from one."""
