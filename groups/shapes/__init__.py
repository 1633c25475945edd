"""A module for each preset. They build on `one.PickOne` or `planned.Planned`."""
