"""Code to copy from. The site imports none of it."""
