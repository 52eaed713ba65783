"""Maximising the log-likelihood: Newton's method (IRLS), its quick form, and the search among local maxima."""
