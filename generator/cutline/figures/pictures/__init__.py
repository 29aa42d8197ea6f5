"""Panels that are drawn once for each state: by matplotlib, or as SVG text."""
