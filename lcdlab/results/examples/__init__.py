"""`Predictions`: a row for each example of one test set."""
