"""TrickTacToe: its rules, its careful player, and all that its kit is made from."""
