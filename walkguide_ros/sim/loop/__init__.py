"""Closed-loop walks: a robot, its planner and its handler in a rendered world, and a verdict."""
