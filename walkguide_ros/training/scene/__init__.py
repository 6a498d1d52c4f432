"""Training, exporting and importing scene models."""
