"""What each panel of the page draws, as plain JSON-ready values computed from a scene."""
