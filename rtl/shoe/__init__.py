"""The shoe engine's gateware. A name that ends in a number belongs to that stage of a turn.

Stage  Unit     Work on one card of one shoe
0      Block    Draw 16 random bits
1      Shoes    Scale them to a place among the cards left
2, 3   Shoes    Swap the card there with the last one
4      Count    Look up its tag
5      Hands    Add it to a hand, and its tag to the running count
6      Hands    Classify the hands; multiply the running count by the rate
7, 8   Chart    Read the hand's cell; round the count
9      Chart    Compare the count with the cell's indices
10     Moves    Choose the move
11     Books    Write it down
11     Dealer   Choose what the shoe awaits next
12     Dealer   Decode that. This is stage 4 of the shoe's next card

Stages 5 to 12 are a loop of eight clocks, which is why a lane takes eight shoes in turn.
"""
