"""Evidence from the pixels of two faces, beside that of their vectors."""
