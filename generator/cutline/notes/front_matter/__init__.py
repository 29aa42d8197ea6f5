"""Front matter, and the YAML and TOML that it is written in."""
