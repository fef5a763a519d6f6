"""What every game shares: the board, the protocol, records, players and simulation."""
