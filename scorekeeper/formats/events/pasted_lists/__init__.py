"""Entrants as an organiser pastes them. `reading` makes the list, and asks where it is unclear."""
