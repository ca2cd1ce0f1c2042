"""The product: the rules, the solver, and a Django app for each feature."""
