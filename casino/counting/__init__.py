"""Counts, bets and index plays."""
