"""One order-N chain for every language, any items, and a chatbot's turns."""

from markov_nlp.chain.chain import Chain
from markov_nlp.chain.matrix import Matrix
from markov_nlp.chain.tables import frequency_table, matrix_table, transition_table
from markov_nlp.views.labels import BEGIN, END

__all__ = ["BEGIN", "END", "Chain", "Matrix", "frequency_table", "matrix_table", "transition_table"]
