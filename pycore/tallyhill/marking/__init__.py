"""Hand-ins, and a class's marks."""
