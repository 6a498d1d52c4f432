"""Walking guidance for guide-dog robots."""
