"""The figures, arranged for the statistics pages and the recap."""
