"""Inference back ends behind one interface."""
