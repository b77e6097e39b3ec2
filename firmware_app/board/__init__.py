"""The players' board and the dealer's screen: a feed in the daemon, and a web server in a process of its own."""
