"""SAIT: goals and their descriptions, from pictures."""
