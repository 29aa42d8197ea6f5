"""Modules that are sent to a kernel as source. Its Python may be 3.9, and may lack cutline."""
