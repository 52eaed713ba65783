"""A student's own Python: running it, checking its functions, and following its climber."""
