"""Scoring WalkGPT."""
