"""The running source, and a student's own code."""
