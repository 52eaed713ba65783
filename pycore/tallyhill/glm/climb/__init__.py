"""The log-likelihood surface, and the paths that climb it."""
