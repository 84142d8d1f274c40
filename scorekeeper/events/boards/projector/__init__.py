"""An event on a screen that nobody touches: cut into pages, which static/js/classic/projector.js turns."""
