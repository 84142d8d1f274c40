"""Seasons, standings, ratings and the recap: all that is worked out from a table's finished matches."""
