"""What a game teaches with: steps, sentences and pictures, as plain values."""
