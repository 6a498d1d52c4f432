"""Seeded Gazebo worlds, and the pictures rendered from them."""
