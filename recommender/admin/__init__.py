from recommender.admin import catalogues, comparisons, items, jobs, learning, wikipedia
