"""The youngest age that a certificate allows."""

import re
from collections.abc import Iterable

# Those that state no age and mean the same wherever they are used.
_ANYWHERE = {
    **dict.fromkeys(("G", "U", "TP", "AL", "ALL", "ATP", "APTA", "BTL", "SU", "KN"), 0),
    "TOUS PUBLICS": 0,
    "TV-Y": 0,
    "TV-G": 0,
    "TV-PG": 7,
    "TV-MA": 17,
    "PG": 7,
    "R": 17,
    **dict.fromkeys(("NC-17", "X", "XX", "XXX", "RC", "BANNED", "RESTRICTED SCREENING"), 18),
}
# One letter can mean all ages in Spain and adults only in India.
_BY_COUNTRY = {
    "AR": {"C": 18},
    "AU": {"M": 15},
    "BG": {"A": 0, "B": 0, "C": 12, "D": 16},
    "BR": {"L": 0},
    "CA": {"R": 18, "A": 18},
    "DK": {"A": 0},
    "ES": {"A": 0, "AI": 0, "A/I": 0},
    "FI": {"S": 0},
    "GR": {"K": 0},
    "HK": {"I": 0, "II": 12, "IIA": 12, "IIB": 16, "III": 18},
    "IN": {"UA": 12, "U/A": 12, "A": 18, "S": 18},
    "IT": {"T": 0},
    "KR": {"전체관람가": 0, "청소년관람불가": 19, "제한상영가": 19},
    "MO": {"A": 0, "B": 13, "C": 18, "D": 18},
    "MX": {"AA": 0, "A": 0, "B": 12, "C": 18, "D": 18},
    "NO": {"A": 0},
    "NZ": {"M": 16, "R": 18},
    "PT": {"P": 18, "PÚBLICOS": 0},
    "TW": {"普遍級": 0, "保護級": 6, "限制級": 18},
    "VN": {"P": 0, "K": 7, "C": 18},
}


def age_for(certificate: str, country: str = "US") -> int | None:
    name = certificate.strip().upper().removeprefix("CATEGORY ")
    known = _ANYWHERE | _BY_COUNTRY.get(country, {})
    stated = re.search(r"[0-9]{1,2}", name)
    return known.get(name, int(stated[0]) if stated else None)


def strictest_age(certificates: Iterable[tuple[str, Iterable[str]]]) -> int | None:
    """Given countries, each with its certificates: that of the first country that has one."""
    for country, names in certificates:
        ages = (age_for(name, country) for name in names)
        if known := [age for age in ages if age is not None]:
            return max(known)
    return None
