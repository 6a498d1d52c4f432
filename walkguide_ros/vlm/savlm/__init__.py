"""SA-VLM."""
