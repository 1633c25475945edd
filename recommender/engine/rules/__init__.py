"""Aggregation rules: from a members x options table to one score an option.

The rules follow Masthoff, "Group modeling: selecting a sequence of television
items to suit a group of viewers" (2004).
"""

from recommender.engine.rules.ballot import Ballot
from recommender.engine.rules.ranking import ranks
from recommender.engine.rules.registry import DEFAULT_RULE, RULES, Rule
