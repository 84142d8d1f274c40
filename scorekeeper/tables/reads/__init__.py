"""Everything that only reads a table."""
