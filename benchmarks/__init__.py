"""Measurements. Every speed is a ratio to a baseline in the same run, in CPU time on one thread."""
