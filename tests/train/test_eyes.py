"""The Python stages of training. Those that need PyTorch run before ./run train-eyes trains."""

import numpy as np
import pandas as pd
import pytest
from eyes.fit_exam import INPUTS, fit_logistic


def test_no_sign_of_disease_gets_a_negative_weight():
    random = np.random.default_rng(1)
    rows = pd.DataFrame(random.normal(size=(4000, len(INPUTS))), columns=INPUTS)
    truth = random.logistic(size=4000) < 2 * rows.red_rank_1 - rows.red_rank_2
    weights = fit_logistic(rows, truth, pd.Series(1.0, rows.index), cut=1)["weights"]
    assert weights["red_rank_1"] > 1
    assert weights["red_rank_2"] == 0


@pytest.mark.parametrize(("side", "stride"), [(3, 1), (3, 2), (5, 1), (5, 2)])
def test_the_quick_depthwise_gradient_is_the_true_one(side, stride):
    torch = pytest.importorskip("torch")
    from eyes.eye_network import FixedDepthwise

    torch.manual_seed(1)
    planes = torch.randn(2, 3, 8, 6, dtype=torch.float64, requires_grad=True)
    assert torch.autograd.gradcheck(
        FixedDepthwise.apply, (planes, torch.randn(3, 1, side, side).double(), stride)
    )
