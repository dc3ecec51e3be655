"""`Scores`: a row for each split of one data set."""
