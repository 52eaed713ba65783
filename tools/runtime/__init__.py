"""The Python runtime that goes inside the page."""
