"""Audits of the methods for `Scores`, where a row is a split of one data set."""
