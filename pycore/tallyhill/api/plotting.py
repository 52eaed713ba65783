"""The way to the plots, which need matplotlib. Nothing else in the package does."""

from importlib.util import find_spec


def require_matplotlib() -> None:
    """To be called before `tallyhill.plot` is imported."""
    if find_spec("matplotlib") is None:
        raise ImportError(
            "plot() needs matplotlib, which this Python lacks. It comes with Tallyhill's optional extra "
            "“plot”, and cannot be added to the Python in the page."
        )
