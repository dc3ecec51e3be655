"""What every method uses: its result, its tails, its input and the rule for no spread."""
