"""The steps of the build, and the benchmarks."""
