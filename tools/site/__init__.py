"""The course as a static website: `python -m tools.site`. See CONTRIBUTING.md."""
