"""Ordinary play: Home, set-up, the match, the table's page and their links."""
