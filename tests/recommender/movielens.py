"""A tiny archive in MovieLens's layout."""

import io
import zipfile

FILES = {
    "movies": (
        "movieId,title,genres\n"
        '10,"Matrix, The (1999)",Action|Sci-Fi|IMAX\n'
        '20,"Quiet Owl, The (Chouette, La) (1951)",Children|Film-Noir|IMAX\n'
        "30,Casablanca,(no genres listed)\n"
    ),
    "links": "movieId,imdbId,tmdbId\n10,0133093,603\n20,0000020,\n",
    "ratings": (
        "userId,movieId,rating,timestamp\n"
        + "".join(f"{person},10,5.0,1\n" for person in range(16))
        + "0,20,0.5,1\n"
    ),
}


def archive(**changes):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, text in (FILES | changes).items():
            if text is not None:
                zipped.writestr(zipfile.ZipInfo(f"ml-tiny/{name}.csv"), text)
    return buffer.getvalue()
