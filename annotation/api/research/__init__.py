"""Routes for researchers, who may see everything in their projects."""
