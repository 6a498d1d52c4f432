"""Pictures for the people who watch the robot."""
