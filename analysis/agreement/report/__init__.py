"""The agreement report, a module for each section."""
