"""The reference experiment: nine SVMs on LCD digits, in five tables."""
