"""What a table and a cabinet share. It does no I/O and reads no clock."""
