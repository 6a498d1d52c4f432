"""Trains the pedestrian signal model on drawn heads and a few real ones."""
