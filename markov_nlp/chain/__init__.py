"""One order-N chain for every language, any items, and a chatbot's turns."""

from markov_nlp.chain.chain import BEGIN, END, Chain

__all__ = ["BEGIN", "END", "Chain"]
