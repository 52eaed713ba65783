"""The results' plots. Only this package imports matplotlib, and the page leaves it out."""
