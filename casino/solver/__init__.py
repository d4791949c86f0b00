"""Exact values of moves, rounds and charts."""
