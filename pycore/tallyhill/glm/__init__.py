"""Regression: families, designs, one solver, and what a fit reports."""
