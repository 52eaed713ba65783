"""Intervals and regions that go beyond an estimate ± its standard errors."""
