"""Users' files: finding them, reading them, decoding them and watching them."""
