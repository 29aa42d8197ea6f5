"""From tokens to HTML and text with slots."""
