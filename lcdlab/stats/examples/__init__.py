"""Methods for `Predictions`. `lcdlab.stats.choosing` loads every file in this folder."""
