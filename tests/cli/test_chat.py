import json
from pathlib import Path

from markov_nlp import Chatbot


def test_one_reply_and_its_reasons(run):
    result = run("chat shop.txt -q --explain --text hello")
    assert result.lines == ["Come in."]
    assert "known key: Hello!" in result.err
    assert "100%  Come in." in result.err
    assert "Any cake?" in run("chat shop.txt --explain --text", "any cakes").err
    assert "around: kettle" in run("chat tea.markov --explain --compose --text kettle").err


def test_a_conversation_keeps_its_history(run):
    Path("two.txt").write_text("A: Tea?\nB: Milk?\nA: Yes\nB: White tea.\n---\nA: Bun?\nB: Jam?\nA: Yes\nB: Jam bun.\n")
    assert run("chat two.txt", stdin="Tea?\nYes\nBun?\nYes\n").lines == ["Milk?", "White tea.", "Jam?", "Jam bun."]
    for earlier, reply in (("Jam?", "Jam bun."), ("Milk?", "White tea.")):
        assert run(f"chat two.txt --history {earlier} --text Yes").lines == [reply]


def test_each_piped_line_gets_one_line(run):
    messages = [{"role": "user", "content": "List"}, {"role": "assistant", "content": "one\ntwo"}]
    Path("list.jsonl").write_text(json.dumps({"messages": messages}))
    assert run("chat list.jsonl", stdin="List\n\n").lines == ["one two", "one two"]


def test_what_is_typed_is_stored_only_with_save(run):
    run("chat shop.txt --tokenizer whitespace -o shop.markov", stdin="my secret\n")
    run("chat shop.markov", stdin="my secret\n")
    assert Chatbot.load("shop.markov").dialogues == Chatbot.from_files("shop.txt").dialogues
    run("chat shop.markov --save", stdin="hello\n")
    assert Chatbot.load("shop.markov").dialogues[1:] == [["hello", "Come in."]]


def test_a_saved_conversation_teaches_only_real_replies(run):
    run("train shop.txt --chat --tokenizer whitespace -o both.markov")
    run("train shop.txt --chat --tokenizer whitespace --speaker Host -o host.markov")
    for name, replies in (("both.markov", ["Plum jam?"]), ("host.markov", [])):
        assert "Saved 4 turns" in run(f"chat {name} --save", stdin="any cakes\nPlum jam?\n").err
        bot = Chatbot.load(name)
        assert bot.explain("any cakes").steps[0].method == "nearest"
        assert [follow for follow, _ in bot.candidates("Only scones.")] == replies


def test_a_saved_bot_takes_more_files_but_no_other_options(run, error):
    run("train shop.txt --chat -o shop.markov")
    Path("more.txt").write_text("Guest: Any jam?\nHost: Plum jam.\n")
    assert run("chat shop.markov more.txt --text", "any jam").lines == ["Plum jam."]
    assert "without --speaker" in error("chat shop.markov --speaker Host")
    assert "with --order 2" in error("chat shop.markov --order 3")
    assert "first" in error("chat more.txt shop.markov")
    assert "-o FILE" in error("chat tea.markov --save")


def test_a_ban_list_and_a_history_hold_for_every_reply(run):
    Path("inn.csv").write_text("Rooms?,Yes.\nRooms?,Yes.\nRooms?,The attic.\nRooms?,The barn.\n")
    Path("banned.txt").write_text("ATTIC\n")
    words = "chat inn.csv --exclude-file banned.txt --history-file said.txt"
    assert run(words, stdin="Rooms?\nRooms?\n").lines == ["Yes.", "The barn."]
    assert Path("said.txt").read_text() == "Yes.\nThe barn.\n"
    assert run("chat inn.csv --exclude yes --no-fluent --text Rooms?").lines[0].startswith("The ")


def test_the_reading_options_reach_the_chatbot(run):
    rows = [
        "speaker,text,visibility",
        "A,Tea?,direct",
        "B,Yes.,direct",
        "A,Cake?,public",
        "B,No.,public",
        "C,Boo!,public",
    ]
    Path("talk.csv").write_text("\n".join(rows))
    assert "private posts (2)" in run("chat talk.csv --text Cake?").err
    run("chat talk.csv --keep-private --skip-author C -o talk.markov --text Tea?")
    assert Chatbot.load("talk.markov").dialogues == [["Tea?", "Yes.", "Cake?", "No."]]
    assert "--skip-author chooses among" in run("chat talk.markov --skip-author B --text Tea?", fails=True).err
