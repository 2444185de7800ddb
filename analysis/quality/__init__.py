"""How each annotator works: speed, checks, habits and drift."""
