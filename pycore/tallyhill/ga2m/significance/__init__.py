"""The significance test that a pair must pass to join the model."""
