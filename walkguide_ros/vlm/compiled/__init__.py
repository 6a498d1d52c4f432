"""Runs a compiled SA-VLM or WalkGPT, with neither torch nor a network."""
