"""A chatbot: a chain whose items are whole turns."""

from markov_nlp.chat.answers import Answer, Candidate, Step
from markov_nlp.chat.bot import Chatbot

__all__ = ["Answer", "Candidate", "Chatbot", "Step"]
