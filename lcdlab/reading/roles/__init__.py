"""What each column and row of a table holds, by the same rules for all three readers."""
