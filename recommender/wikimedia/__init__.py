"""Pictures from Wikipedia and titles from Wikidata, once the operator has turned them on."""
