"""Checking a fit: the verdict, the diagnostic plots, comparing models, and simulation."""
