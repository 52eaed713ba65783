"""A fit in words and tables, as the page, the API, the figures and the lessons all give it."""
