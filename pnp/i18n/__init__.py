"""Catalogues, plurals and facts about languages."""
