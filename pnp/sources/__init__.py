"""Reading what users write: TOML with its locations, themes, parts and Markdown."""
