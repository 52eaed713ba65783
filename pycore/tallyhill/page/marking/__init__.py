"""Handing in, and the class's marks."""
