import pytest

from recommender.catalogue.certificates import age_for


@pytest.mark.parametrize(
    ("country", "certificate", "age"),
    [
        ("IN", "A", 18), ("MX", "C", 18), ("HK", "III", 18), ("HK", "Category III", 18),
        ("ES", "A", 0), ("MX", "A", 0), ("IN", "U/A 16+", 16), ("US", "PG-13", 13),
        ("US", "NC-17", 18), ("GB", "12A", 12), ("US", "NR", None), ("XX", "A", None),
    ],
)  # fmt: skip
def test_a_certificate_means_what_it_means_in_its_country(country, certificate, age):
    assert age_for(certificate, country) == age
