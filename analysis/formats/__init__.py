"""Reading and writing files: one format, layout or tool in each module."""
