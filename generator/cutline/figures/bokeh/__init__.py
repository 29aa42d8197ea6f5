"""Panels that Bokeh draws: their document, axis ranges, style and posters."""
