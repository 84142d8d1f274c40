"""The streams that carry boards to viewers. It knows no game: each feature declares its own `Source`."""
