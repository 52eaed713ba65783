"""The canvas as a map of two predictors."""
