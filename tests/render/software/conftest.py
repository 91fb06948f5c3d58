import pytest


@pytest.fixture
def renderer(blitter):
    return blitter
