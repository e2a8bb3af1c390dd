"""What a knowledge base is built from. Each reader gives the same rows, a part at a time."""
