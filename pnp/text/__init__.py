"""Font choice, shaping, direction and line breaks: from text to positioned glyphs."""
