"""Forms turn what was typed into values, or into a message beside the field. They save nothing."""
