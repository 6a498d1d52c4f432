"""From a labelled frame and a route to a decision and its words."""
