"""The public functions, each with the result that it returns."""
