"""The three ways to group faces. Each takes a Run and returns a label for every face."""
