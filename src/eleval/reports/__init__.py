"""What the HTML report shows: every figure, and the cases behind it."""
