"""Benchmarks. Each module has `run(options)`."""
