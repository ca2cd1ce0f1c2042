"""Guests, accounts and API tokens."""
