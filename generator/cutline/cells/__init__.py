"""Running the code cells of a note in a Jupyter kernel."""
