"""The controller: games, the table, its journal, its displays and its commands."""

VERSION = "0.2.0"
