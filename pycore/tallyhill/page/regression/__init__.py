"""The Model place."""
