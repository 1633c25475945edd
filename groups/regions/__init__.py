"""The parts of a room that a push replaces. A fresh page is built from the same ones.

Each is a tuple of plain values, named as its template in templates/room/ uses them. So a template
can neither reach a secret nor start any work, and equal values share one rendering.
"""
