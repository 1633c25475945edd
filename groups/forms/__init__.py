"""What members send, checked."""
