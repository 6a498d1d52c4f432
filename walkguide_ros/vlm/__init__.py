"""The language models, and what may be said of their answers."""
