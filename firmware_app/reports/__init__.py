"""Reports for people. They are given redacted records, and cannot open a journal."""
