"""Results as sentences, tables and worked steps. Nothing is computed here."""
