"""The verbs of the Python API, one a module. The command line calls these."""
