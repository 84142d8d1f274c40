"""A spreadsheet's preview. `formats/result_sheets` reads the file; this fits it to a table."""
