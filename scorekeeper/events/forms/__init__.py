"""The forms of an event's pages."""
