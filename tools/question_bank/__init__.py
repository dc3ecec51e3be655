"""The questions of lab 7, and the script that has three language models answer them."""
