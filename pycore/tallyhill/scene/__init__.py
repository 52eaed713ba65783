"""The state of the page: a table, its columns' roles and the view."""
