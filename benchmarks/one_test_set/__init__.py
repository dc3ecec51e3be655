"""The audit of the methods for one test set."""
