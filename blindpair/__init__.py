"""Blind annotation, translation surveys and agreement reports for entailment data sets."""
