"""Gateware that any engine can use."""
