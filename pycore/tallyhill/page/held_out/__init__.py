"""Held-out figures: those of the stages, and those of the Flexibility slider."""
