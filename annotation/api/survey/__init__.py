"""Routes for survey respondents, who have no account."""
