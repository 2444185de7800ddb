"""Finding the negative phenomena by machine (the phenomena paper's sections 3 and 4)."""
