"""The DE1-SoC."""
