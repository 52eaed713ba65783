"""What the canvas draws."""
