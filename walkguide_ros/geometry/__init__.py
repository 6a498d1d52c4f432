"""The camera, the ground and routes over it."""
