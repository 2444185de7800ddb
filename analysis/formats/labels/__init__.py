"""Reads labels made elsewhere: table -> layout -> judgements -> LabelledData."""
