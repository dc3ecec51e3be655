"""Methods that take counts of errors."""
