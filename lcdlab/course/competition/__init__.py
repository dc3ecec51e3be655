"""The class competition, behind `lcdlab competition`. docs/competition.md is its manual."""
