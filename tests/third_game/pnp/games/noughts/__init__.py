"""Plain tic-tac-toe: a game that only the tests add."""
