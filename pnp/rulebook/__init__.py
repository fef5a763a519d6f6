"""The example games, and their events told as steps with sentences."""
