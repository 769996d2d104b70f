"""Lets ``python -m propagene`` run the command line."""

from propagene.cli import main

main(prog_name="propagene")
