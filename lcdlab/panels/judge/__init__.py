"""The `judge` panel."""
