"""A file for each tool. A tool is known by the columns or fields that only it writes."""
