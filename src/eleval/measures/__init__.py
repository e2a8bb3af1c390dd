"""The measures of neleval and GERBIL, from one table of all labels and predictions."""
