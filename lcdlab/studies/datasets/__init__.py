"""Audits of the methods for a `Benchmark`, where a row is a data set."""
