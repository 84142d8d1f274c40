"""Match files, spreadsheets and events on their way into a table. Begin with `workflow`."""
