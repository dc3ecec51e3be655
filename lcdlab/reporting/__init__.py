"""A verdict, tables and plots as a document."""
