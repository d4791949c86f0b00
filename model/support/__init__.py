"""Plumbing that more than one folder needs, and that knows nothing of blackjack."""
