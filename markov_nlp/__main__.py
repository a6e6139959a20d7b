"""`python -m markov_nlp`."""

import sys

from markov_nlp.cli import main

if __name__ == "__main__":
    sys.exit(main())
