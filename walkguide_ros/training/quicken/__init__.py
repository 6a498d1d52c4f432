"""Makes a scene model quicker, with pictures and no labels."""
