"""Benchmarks, beside their peers."""
