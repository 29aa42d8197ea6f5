"""Charts that Plotly, Vega or BokehJS draws in the browser from a specification."""
