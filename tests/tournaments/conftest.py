from tests.races.conftest import clock, serving

__all__ = ["clock", "serving"]
