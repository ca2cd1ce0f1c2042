"""The family of games in which a layout is cleared, such as Pyramid and TriPeaks."""
