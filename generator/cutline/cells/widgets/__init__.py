"""Keeping a notebook's widgets alive: each is moved through its positions in the kernel."""
