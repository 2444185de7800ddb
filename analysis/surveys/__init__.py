"""Surveys that check whether a translation kept its labels."""
