"""Tables: what they hold, how files become them, and which rows a model may use."""
