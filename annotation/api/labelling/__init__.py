"""Routes for annotators and adjudicators. Responses are built from allow-lists."""
