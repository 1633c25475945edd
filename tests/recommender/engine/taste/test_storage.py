import io
from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.taste.model import empty_model
from recommender.engine.taste.storage import from_bytes, to_bytes
from tests.recommender.engine.cinema import trained_model


@pytest.mark.parametrize("make", [empty_model, trained_model])
def test_a_model_survives_storage(make):
    model = make()
    back = from_bytes(to_bytes(model))
    np.testing.assert_equal(vars(replace(back, content=None)), vars(replace(model, content=None)))
    assert back.content.features == model.content.features
    assert back.content.matrix.toarray().tolist() == model.content.matrix.toarray().tolist()


def test_a_pickle_is_never_loaded():
    buffer = io.BytesIO()
    np.savez(buffer, features=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="allow_pickle"):
        from_bytes(buffer.getvalue())
