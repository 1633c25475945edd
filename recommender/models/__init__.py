from recommender.models.attributes import Attribute
from recommender.models.catalogues import Catalogue, LoadedStarter, Medium
from recommender.models.comparisons import Comparison
from recommender.models.items import Item
from recommender.models.learning import RatingSet, TrainedModel
from recommender.models.libraries import Holding, Library
from recommender.models.wikipedia import WikipediaSettings
