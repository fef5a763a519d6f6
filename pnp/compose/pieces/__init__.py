"""Parts that are cut out, and the sheets that they go on."""
