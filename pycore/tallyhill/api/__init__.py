"""The public Python API: plain values in, plain values out."""
