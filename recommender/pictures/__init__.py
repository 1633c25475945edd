"""Posters and photographs, from wherever they come. Jobs fetch them, and no page waits."""
