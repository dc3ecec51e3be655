import numpy as np
import pytest


@pytest.fixture
def a():
    return np.array([0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87])


@pytest.fixture
def b():
    return np.array([0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85])


@pytest.fixture(params=["two-sided", "less", "greater"])
def alternative(request):
    return request.param
