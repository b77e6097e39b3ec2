"""The `croupier` command. Each subcommand imports what it needs when it runs, so the daemon stays small."""
