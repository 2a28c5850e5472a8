"""Files for a print service: its profile, colour separation, PDF/X, order lists and the preflight."""
