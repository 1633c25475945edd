"""From ratings and answers to a guess at every member's answer."""
