"""Proved deals, and the pool that keeps them ready."""
