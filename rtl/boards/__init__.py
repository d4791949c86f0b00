"""What puts an engine on a board."""
