"""Citations, from BibTeX files to the text of a note and the list of works at its end.

`library` finds the work behind a key, through `bibtex` and `works`, whose results are cached so
that pybtex is seldom imported. `resolver` settles what each note cites, and `cited` writes it.
"""
