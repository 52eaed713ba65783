"""The climb and the hill."""
