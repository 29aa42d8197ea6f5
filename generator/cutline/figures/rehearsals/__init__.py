"""Small figures that a warm process compiles once, so that no real figure is its first."""
