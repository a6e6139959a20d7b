import json
from pathlib import Path

import pytest

from markov_nlp import Chatbot, InputError, read_text

CORPORA = Path(__file__).parents[2] / "corpora"
PAIR = ["Open today?", "Yes, until six."]
MESSAGES = [{"role": "user", "content": PAIR[0]}, {"role": "assistant", "content": PAIR[1]}]


def jsonl(*records):
    return "\n".join(map(json.dumps, records))


@pytest.fixture
def read(tmp_path):
    def read(text, name="chat.txt", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Chatbot.from_files(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Mira: Open today?\nDr. Oak: Yes, until six."),
        ("a.txt", "客：Open today?\n\n店員１：Yes, until six.\n"),
        ("a.txt", "  mira:Open today?\n  shop keeper : Yes, until six.\n  shop keeper:\n"),
        ("a.txt", "Log of Monday\n\nUser: Open\ntoday?\nBot:\nYes,\n\nuntil six."),
        ("a.txt", "[12:30] Mira: Open today?\n2026-01-05 12:31:09 Oak: Yes, until six."),
        ("a.md", "**Mira:** Open today?\n\n**Oak**: Yes, until six."),
        ("a.txt", "System: Be brief.\nUser: Open today?\nAssistant: Yes, until six."),
        ("a.txt", "User: Open today?\nSystem: Yes, until six."),
        ("a.txt", "Open today?\tYes, until six.\n"),
        ("a.txt", "Mira:\tOpen today?\nOak:\tYes, until six.\n"),
        ("a.txt", "Open today? Yes, until six."),
        ("a.csv", 'Open today?,"Yes, until six."'),
        ("a.csv", 'Our FAQ,\n,\nQuestion,Answer\nOpen today?,"Yes, until six.",\n'),
        ("a.csv", 'id,回答,質問\n1,"Yes, until six.",Open today?'),
        ("a.csv", 'speaker,text\nMira,Open today?\nOak,"Yes, until six."'),
        ("a.tsv", "prompt\tresponse\nOpen today?\tYes, until six."),
        ("a.jsonl", jsonl({"messages": [{"role": "system", "content": "Be brief."}, *MESSAGES]})),
        ("a.jsonl", jsonl([MESSAGES[0], {"role": "assistant", "tool_calls": [{}]}, {"role": "tool"}, MESSAGES[1]])),
        ("a.jsonl", jsonl([{"role": "user", "content": [{"type": "image"}, {"text": PAIR[0]}]}, MESSAGES[1]])),
        ("a.jsonl", jsonl({"conversations": [{"from": "human", "value": PAIR[0]}, {"from": "gpt", "value": PAIR[1]}]})),
        ("a.jsonl", jsonl({"prompt": PAIR[0], "completion": PAIR[1]})),
        ("a.jsonl", jsonl(*MESSAGES)),
        ("a.jsonl", jsonl(PAIR)),
        ("a.json", json.dumps([{"messages": MESSAGES}], indent=1)),
        ("no-suffix", jsonl({"messages": MESSAGES})),
    ],
)
def test_every_form_gives_the_same_pair(read, name, text):
    assert read(text, name).dialogues == [PAIR]


@pytest.mark.parametrize(
    "rest",
    ["12:30 suits me.", "Come at 12:30.", "https://example.com/a", "Note: bring cash.", "The rule is this: be kind."],
)
def test_a_colon_inside_a_turn_is_no_speaker(read, rest):
    bot = read(f"Mira: When?\nOak: Today.\n{rest}\nMira: Good.", keep_links=True)
    assert bot.dialogues == [["When?", f"Today. {rest}", "Good."]]


def test_where_blank_lines_part_turns_a_label_inside_one_is_text(read):
    bot = read("Mira: Menu?\n\nOak: Here.\nSoup: two coins.\n\nMira: Good.\n\nPim: Same.")
    assert bot.dialogues == [["Menu?", "Here. Soup: two coins.", "Good.", "Same."]]


@pytest.mark.parametrize("stamp", ["1/2/24, 10:00 -", "[02.01.2024, 10:00:01]", "[1/2/24, 9:05\u202fPM]"])
def test_a_messengers_date_and_time_are_left_out(read, stamp):
    assert read(f"{stamp} Mira: Tea?\n{stamp} Oak: At 4:30.").dialogues == [["Tea?", "At 4:30."]]


def test_a_typed_csv_may_quote_a_comma(read):
    assert read('hi, "hello, you"\nbye, so long', "a.csv").dialogues == [["hi", "hello, you"], ["bye", "so long"]]


def test_japanese_lines_join_without_a_space(read):
    assert read("花：雨が\n降るね。\n空：兄は言った：\n傘を持て。\n母は言った：急げ。").dialogues == [
        ["雨が降るね。", "兄は言った：傘を持て。母は言った：急げ。"]
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["She had one rule: never run.", "He had another: never walk."],
        ["Warning: the floor is wet.", "We went around."],
        ["Monday: it rained.", "We stayed in.", "Nobody called."],
        ["AI: a short history.", "It began with a game.", "Then came the winter."],
        ["Part One: Spring.", "Part Two: Autumn.", *["It rained."] * 300, "You: that was all she wrote."],
        ["It left at 12:30.", "It came at 14:45."],
        ["彼は言った：帰ろう。", "答えは一つ：歩くことだ。"],
    ],
)
def test_prose_with_colons_stays_prose(read, sentences):
    assert read("\n".join(sentences)).dialogues == [sentences]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "A: one\nB: two\n\n-----\nA: three\nB: four"),
        ("a.csv", "one,two\nthree,four"),
        ("a.csv", "one, two\nthree, four"),
        ("a.csv", "dialogue_id,speaker,text\n1,A,one\n1,B,two\n2,A,three\n2,B,four"),
        ("a.jsonl", jsonl(["one", "two"], ["three", "four"])),
    ],
)
def test_no_pair_spans_two_dialogues_or_files(read, tmp_path, name, text):
    read(text, name)
    assert Chatbot.from_files([tmp_path / name] * 2).dialogues == [["one", "two"], ["three", "four"]] * 2


@pytest.mark.parametrize(("lang", "speaker"), [("en", "clerk"), ("ja", "店員")])
def test_a_speaker_limits_the_replies(lang, speaker):
    bot = Chatbot.from_files(CORPORA / lang / "shop.txt", speaker=speaker, tokenizer="char")
    theirs = {turn for turns in bot.dialogues for turn in turns[1::2]}
    assert bot.settings.lang == lang
    for said in bot.dialogues[0]:
        (step,) = bot.explain(said, seed=0).steps
        assert step.text in theirs or step.method == "composed"


def test_a_bot_composes_only_from_its_speakers_words(read):
    bot = read("Mira: My password is swordfish.\nOak: The shop is shut.", speaker="Oak", tokenizer="whitespace")
    assert {bot.reply("password", compose=True, seed=seed) for seed in range(9)} == {"The shop is shut."}


@pytest.mark.parametrize(("text", "remedy"), [("Mira: Hi\nOak: Ho", "'Mira', 'Oak'"), ("Hi. Go on.", "no speakers")])
def test_an_unknown_speaker_lists_the_others(read, text, remedy):
    with pytest.raises(InputError, match=f"no speaker 'Pim'.*{remedy}"):
        read(text, speaker="Pim")


@pytest.mark.parametrize(
    ("name", "text", "where"),
    [
        ("a.txt", "", "holds no pair"),
        ("a.txt", "User: Hello. Anyone?", "holds no pair"),
        ("a.csv", "question,answer\n", "holds no pair"),
        ("a.csv", "one,two\n\nthree\nfive,six", "line 3"),
        ("a.csv", "one,two\nthree,four,five\nsix,seven", "line 2"),
        ("a.csv", "one, two\nthree, four, five\nsix, seven", "line 2"),
        ("a.jsonl", jsonl(PAIR) + "\n{oops", "line 2"),
        ("a.jsonl", jsonl(PAIR, {"title": "x"}), "line 2"),
        ("a.jsonl", jsonl(PAIR, 7), "line 2"),
        ("a.jsonl", jsonl(PAIR, PAIR, {"messages": [{"role": "user"}]}), "line 3"),
        ("a.jsonl", jsonl({"messages": [None]}), "line 1"),
    ],
)
def test_a_bad_file_is_named_with_its_line(read, name, text, where):
    with pytest.raises(InputError, match=f"{name},? {where}"):
        read(text, name)


TURNS = [("ann", "Hi.", "public"), ("bob", "My secret.", "direct"), ("ann", PAIR[0], ""), ("bob", PAIR[1], "public")]
PRIVATE = [dict(zip(("speaker", "text", "visibility"), turn, strict=True)) for turn in TURNS]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "\n".join(map(",".join, [PRIVATE[0], *TURNS])).replace(PAIR[1], f'"{PAIR[1]}"')),
        ("a.csv", f'question,answer,visibility\nHi.,My secret.,private\n{PAIR[0]},"{PAIR[1]}",public'),
        ("a.jsonl", jsonl(*PRIVATE)),
        ("a.jsonl", jsonl({"messages": PRIVATE})),
        ("a.jsonl", jsonl({"messages": ["Hi.", "My secret."], "visibility": "direct"}, {"messages": MESSAGES})),
    ],
)
def test_private_posts_are_never_learned(read, name, text):
    assert read(text, name).dialogues == [PAIR]


def test_a_styled_message_stays_whole(read):
    styled = {"from": "bob", "text": ["Yes, ", {"type": "bold", "text": "until"}, " six."]}
    assert read(jsonl({"messages": [{"from": "ann", "text": PAIR[0]}, styled]}), "a.json").dialogues == [PAIR]


def test_a_column_of_ids_is_not_what_was_said(read):
    with pytest.raises(InputError, match="ids or dates"):
        read("1,Hello there.\n2,Good day.", "a.csv")


def test_the_model_and_the_chatbot_learn_the_same_text():
    path = CORPORA / "en" / "shop.txt"
    turns = [turn for dialogue in Chatbot.from_files(path).dialogues for turn in dialogue]
    assert read_text(path).split("\n\n") == turns


def test_abbreviations_keep_a_sentence_of_prose_whole(read):
    assert read("Go to Qz. Nine now. It is warm.", abbreviations=["Qz."]).dialogues == [
        ["Go to Qz. Nine now.", "It is warm."]
    ]
