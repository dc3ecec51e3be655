"""A verdict, a table, plots and a paragraph, as a document. The numbers are `best_set`'s."""

from lcdlab.reporting.reports import Report, report

__all__ = ["Report", "report"]
