"""Training WalkGPT."""
