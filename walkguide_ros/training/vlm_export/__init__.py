"""Writes SA-VLM and WalkGPT as the folders of ONNX graphs that `vlm.compiled` runs."""
