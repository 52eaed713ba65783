"""Looking into a finished search: its effects, its sweeps and its scores."""
