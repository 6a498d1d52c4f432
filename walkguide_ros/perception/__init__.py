"""What each pixel shows."""
