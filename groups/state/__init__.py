"""What is stored about one decision, read into memory."""
