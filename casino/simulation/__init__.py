"""Whole shoes, dealt at speed."""
