"""Frames, text flowing over pages, pieces on sheets, and cut marks."""
