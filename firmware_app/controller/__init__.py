"""The running table: drivers in, through the journal, and drivers out."""
