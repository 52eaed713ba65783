"""Checking a fit: the verdict, the diagnostic plots, rival models, and simulation."""
