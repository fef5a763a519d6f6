"""Putting a kit together: the order of its parts, their page numbers and its index."""
