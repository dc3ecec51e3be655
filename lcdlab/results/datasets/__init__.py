"""`Benchmark`: a row for each data set."""
