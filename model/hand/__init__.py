"""The specification of the engine that plays one hand millions of times."""
