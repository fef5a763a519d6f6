"""What is on a tile: a player's picture or words, within the frame and clear of the badge."""
