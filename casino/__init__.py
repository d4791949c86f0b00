"""Blackjack as casinos deal it: exact values, charts, and whole shoes with counting.

The commands `advise`, `strategy` and `simulate` are the interface. No name here is public.
"""

__all__: list[str] = []
