"""The boards of an event: one for its page, and one for the projector."""
