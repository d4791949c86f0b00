"""The shoe engine's specification: its registers, its job and its golden reference."""
