from markov_nlp.text.punctuation import TERMINATORS as TERMINATORS
