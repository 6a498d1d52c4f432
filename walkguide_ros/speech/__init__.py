"""Turns lines of guidance into sound."""
