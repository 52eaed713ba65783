"""The example notebook runs, and shows each result once."""

import os

import nbformat
import pytest
from nbclient import NotebookClient

from tests.paths import ROOT


@pytest.mark.slow
def test_each_cell_shows_one_table_or_one_plot(monkeypatch, tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    notebook.cells.append(nbformat.v4.new_code_cell("figure = first.plot()"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "pycore"), prepend=os.pathsep)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "docs"}}).execute()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        (shown,) = (output.data for output in cell.outputs if "data" in output)
        assert "image/png" in shown if ".plot(" in cell.source else "<table" in shown["text/html"]
