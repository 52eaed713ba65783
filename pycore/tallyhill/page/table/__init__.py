"""The Table."""
