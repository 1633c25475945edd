"""Jellyfin and Plex: the films that a group can really play."""
