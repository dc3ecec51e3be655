"""Methods for `Scores`. `lcdlab.stats.choosing` loads every file in this folder."""
