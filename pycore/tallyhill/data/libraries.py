"""Which data frame library a value comes from, told without importing any."""

_FRAME_LIBRARIES = {
    "pandas",
    "polars",
    "pyarrow",
    "narwhals",
    "modin",
    "cudf",
    "dask",
    "_duckdb",
    "ibis",
    "pyspark",
}


def library_of(value: object) -> str | None:
    """The data frame library that a value comes from. Nothing else may need narwhals, which the page lacks."""
    libraries = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((library for library in libraries if library in _FRAME_LIBRARIES), None)
