"""Genres as media servers name them, in the catalogue's words."""

from recommender.catalogue.titles import fold

# Mostly TMDB's names, in English, Spanish, French, German, Italian, Portuguese and Dutch.
_OTHER_NAMES = {
    "Action": "acción, azione, ação, actie",
    "Adventure": "aventura, aventure, Abenteuer, avventura, avontuur",
    "Animation": "animación, animazione, animação, animatie, anime",
    "Biography": "biografía, biographie, biografie",
    "Comedy": "comedia, comédie, Komödie, commedia, komedie",
    "Crime": "crimen, Krimi, misdaad, policier",
    "Documentary": "documental, documentaire, Dokumentarfilm, documentario",
    "Drama": "drame, dramma",
    "Family": "children, kids, familia, familial, Familie, famiglia",
    "Fantasy": "fantasía, fantastique, fantasie",
    "History": "historia, histoire, Historie, storia, historisch",
    "Horror": "terror, horreur",
    "Music": "música, musique, Musik, muziek",
    "Musical": "comédie musicale",
    "Mystery": "misterio, mystère, mistero, mysterie",
    "Noir": "film noir",
    "Romance": "Liebesfilm, romantiek, romantico",
    "Sci-Fi": "science fiction, sciencefiction, ciencia ficción, fantascienza, ficção científica",
    "Short": "cortometraje",
    "Sport": "sports, deporte",
    "Thriller": "suspense",
    "TV Movie": "película de TV, téléfilm, TV-Film, televisione film, cinema TV",
    "War": "bélica, guerra, guerre, Kriegsfilm, oorlog",
    "Western": "faroeste",
}
_GENRES = {
    fold(name): genre
    for genre, names in _OTHER_NAMES.items()
    for name in (genre, *names.split(", "))
}


def genre_named(name: str) -> str | None:
    return _GENRES.get(fold(name))
