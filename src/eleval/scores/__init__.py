"""From cases to counts that add up, and from counts to scores."""
