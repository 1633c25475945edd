"""All that only a trip has. pyproject.toml gives each of these modules its layer."""
