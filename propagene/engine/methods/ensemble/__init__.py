"""The default method: a kernel regression over all sources, whose candidates trees then score."""
