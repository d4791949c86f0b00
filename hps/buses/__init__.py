"""The buses that need no simulator. `model.engine.bus` says what a bus is."""
