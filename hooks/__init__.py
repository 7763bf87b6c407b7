"""The build: it runs the cells of each chapter and checks its formulas and links."""
