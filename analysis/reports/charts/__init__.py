"""Charts are laid out once, as plain shapes, for the page, the HTML file and print alike."""
