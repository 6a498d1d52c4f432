"""Training SA-VLM."""
