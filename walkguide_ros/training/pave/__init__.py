"""PAVE: questions and grounded answers, from pictures, masks and depth."""
