"""The one reader of lengths, prices and numbers as people type them, in English and Spanish.

Options, totals, slots, table cells, limits and wishes all go through `amounts_in`.
"""

from recommender.amounts.amount import MINUTES, Amount, Clock
from recommender.amounts.scanning import amounts_in
