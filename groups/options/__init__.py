"""Members' own options: how they are typed, named and measured."""
