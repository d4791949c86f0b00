"""The hand engine's gateware. It mirrors `model/hand`."""
