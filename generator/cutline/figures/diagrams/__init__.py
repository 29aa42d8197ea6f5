"""Mermaid and Graphviz, drawn in a process of their own."""
