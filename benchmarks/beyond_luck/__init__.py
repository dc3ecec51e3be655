"""The audit of the methods for time order, a judge, several answers and subgroups."""
