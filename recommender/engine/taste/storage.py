"""A model as bytes: plain arrays in an npz archive, never a pickle."""

import io
import json
from dataclasses import fields

import numpy as np
from scipy import sparse

from recommender.engine.taste.content import Content
from recommender.engine.taste.features import Feature
from recommender.engine.taste.model import TasteModel

PLAIN_FIELDS = [field.name for field in fields(TasteModel) if field.name != "content"]


def to_bytes(model: TasteModel) -> bytes:
    content, buffer = model.content, io.BytesIO()
    np.savez(
        buffer,
        data=content.matrix.data,
        indices=content.matrix.indices,
        indptr=content.matrix.indptr,
        features=json.dumps(content.features),
        renown=content.renown,
        **{name: getattr(model, name) for name in PLAIN_FIELDS},
    )
    return buffer.getvalue()


def from_bytes(data: bytes) -> TasteModel:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        stored = {name: array if array.ndim else array.item() for name, array in archive.items()}
    features = tuple(Feature(*pair) for pair in json.loads(stored["features"]))
    matrix = sparse.csr_array(
        (stored["data"], stored["indices"], stored["indptr"]),
        shape=(len(stored["renown"]), len(features)),
    )
    content = Content(matrix, features, stored["renown"])
    return TasteModel(content, **{name: stored[name] for name in PLAIN_FIELDS})
