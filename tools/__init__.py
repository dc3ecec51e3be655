"""Scripts for whoever maintains the course. They are not part of the package."""
