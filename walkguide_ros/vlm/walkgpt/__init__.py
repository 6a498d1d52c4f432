"""WalkGPT: answers about a picture, with a mask and a distance for each thing named."""
