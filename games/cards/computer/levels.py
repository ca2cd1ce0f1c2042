"""The computer's levels, from the weakest. Importing this does not load Numba."""

LEVELS = (1, 2, 3, 4, 5)
