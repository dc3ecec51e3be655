"""Audits of the methods for `Predictions`, where a row is an example in one test set."""
