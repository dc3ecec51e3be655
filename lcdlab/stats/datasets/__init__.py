"""Methods for a `Benchmark`. `lcdlab.stats.choosing` loads every file in this folder."""
