"""Charts and index tables, as people keep them in files."""
