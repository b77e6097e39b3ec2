"""The journal: storage, recovery and audit."""
