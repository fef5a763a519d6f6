"""Flags, pnp.toml and templates, turned into checked, frozen settings."""
