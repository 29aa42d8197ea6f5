"""What a browser leaves out of a PDF, and a screen reader needs."""
