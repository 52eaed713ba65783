"""Writing an activity."""
