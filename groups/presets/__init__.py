"""What members pick from under "What are we deciding?": its words, and how it is set up.

How a decision of each kind is ranked and settled is its shape, in groups/shapes.
"""
