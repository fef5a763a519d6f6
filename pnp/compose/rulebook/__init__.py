"""Parts whose content runs over pages: the rules, the examples, the puzzles and the tournament."""
