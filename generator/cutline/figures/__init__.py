"""The figure engine. `compiled` is light to import; the rest needs Bokeh and numpy."""
