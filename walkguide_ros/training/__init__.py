"""Training and export of the project's models. Needs the `train` extra."""
