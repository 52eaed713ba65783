"""Looking into a finished search: its effects, its sweeps, its scores and its held-out fit."""
