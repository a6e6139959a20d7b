"""Reply quality and latency of the chatbot on dialogues that it has not seen.

    python benchmarks/replies.py TRAIN TEST

Both are files or folders that `Chatbot.from_files` reads. The bot answers every turn of each test dialogue's first
speaker, without history. The score is the mean character-bigram F1 between its reply and the one really given.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import partial
from statistics import mean, median, quantiles
from time import perf_counter

from markov_nlp import Chatbot

_EXTRA_RUNS = 100


def bigram_f1(first: str, second: str) -> float:
    ours, theirs = (Counter(text[at : at + 2].lower() for at in range(len(text) - 1)) for text in (first, second))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def milliseconds(job: Callable[[], object]) -> float:
    started = perf_counter()
    job()
    return 1000 * (perf_counter() - started)


def learn_and_reply(bot: Chatbot, turns: list[str]) -> None:
    bot.learn([turns])
    bot.reply(turns[0][1:])  # an unknown key, which needs every index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train")
    parser.add_argument("test")
    arguments = parser.parse_args()
    dialogues = Chatbot.from_files(arguments.test, keep_links=True).dialogues
    pairs = [pair for turns in dialogues for pair in zip(turns[::2], turns[1::2], strict=False)]

    started = perf_counter()
    bot = Chatbot.from_files(arguments.train)
    print(f"{bot!r} read in {perf_counter() - started:.2f} s")

    answers, times = {}, []
    for said, _ in pairs:
        started = perf_counter()
        answers[said] = bot.explain(said, seed=0)
        times.append(1000 * (perf_counter() - started))

    replies = {said: answer.text for said, answer in answers.items()}
    methods = Counter(answers[said].steps[0].method for said, _ in pairs)
    print(f"reply score       {mean(bigram_f1(replies[said], given) for said, given in pairs):.4f}")
    print(f"distinct replies  {len(set(replies.values())) / len(replies):.1%} of {len(replies):,} distinct messages")
    print(f"echoes            {mean(said == reply for said, reply in replies.items()):.1%}")
    print(f"found by          {', '.join(f'{method} {count:,}' for method, count in methods.most_common())}")
    print(
        f"ms per reply      median {median(times):.2f}, 95th percentile {quantiles(times, n=20)[-1]:.2f}, "
        f"mean {mean(times):.2f} and slowest {max(times):.0f} with the indexes built on first use"
    )
    messages = list(answers)[:_EXTRA_RUNS]
    composing = [milliseconds(partial(bot.reply, said, seed=0, compose=True)) for said in messages]
    print(
        f"ms to compose     median {median(composing):.2f}, slowest {max(composing):.0f} with the tokenizer's loading"
    )
    learning = [milliseconds(partial(learn_and_reply, bot, turns)) for turns in dialogues[:_EXTRA_RUNS]]
    print(f"ms to learn a dialogue and reply   median {median(learning):.2f}")


if __name__ == "__main__":
    main()
