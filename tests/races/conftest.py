import pytest
import time_machine
from django.utils import timezone


@pytest.fixture
def clock(db):
    """Time stands still until it is shifted."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller
