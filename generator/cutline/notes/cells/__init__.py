"""A code cell and its outputs, whichever kind of file it came from."""
