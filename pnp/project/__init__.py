"""Flags and pnp.toml as checked, frozen settings, and all that they name, read."""
