import numpy as np

from recommender.models import Item
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Condition, Test

BERLIN = City("Berlin", "DE", 52.52, 13.41)


def at_most(key, amount, **fields):
    return Condition(Test.AT_MOST, key, amount, **fields)


def at_least(key, amount, **fields):
    return Condition(Test.AT_LEAST, key, amount, **fields)


def without(key, *names):
    return Condition(Test.WITHOUT, key, names=names)


def only(key, *names):
    return Condition(Test.ONLY, key, names=names)


def position_of(shelf, title):
    return shelf.position[Item.objects.get(pk__in=shelf.position, title=title).pk]


def marked(mask):
    return np.flatnonzero(mask).tolist()
