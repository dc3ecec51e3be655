"""From a file to a table of tidy cells. Nothing here knows what the columns mean."""
