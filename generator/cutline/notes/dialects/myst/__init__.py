"""The spellings of MyST and Jupyter Book."""
