"""An event's pages. `watching` and `joining` need only a link; the `desk` modules are the organiser's."""
