"""Scoring descriptions and go or stop, as SA-Bench does."""
