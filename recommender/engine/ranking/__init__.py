"""From a forecast to an order, and how sure it is."""
