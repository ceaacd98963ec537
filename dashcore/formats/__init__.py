"""From bytes to pages, ink or tables, one format a file."""
