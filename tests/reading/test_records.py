import csv
import json
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.errors import InputError
from markov_nlp.reading import Summary, read_documents

A, B = "Well, the ferry is late.", "We can wait."
ROWS = [{"id": 1, "text": A}, {"id": 2, "text": B}]
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return [each.text for each in read_documents(tmp_path / name, **options)]

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'id,when,who,said,url\n1,2024-01-02T10:00Z,ann,"{A}",http://a.example\n2,3 May 2024,bo,{B},\n'),
        ("a.csv", f"id;text\n1;{A}\n\n;\n2;{B}\n"),
        ("a.csv", f"sep=;\nid;text\n1;{A}\nid;text\n2;{B}"),
        ("a.csv", f'My posts,,\n\nid,text,likes\n1,"{A}",3\n2,{B}\n'),
        ("a.csv", f'id, text\n1, "{A}"\n2, {B}\n'),
        ("a.csv", f'1,"{A}"\n2,{B}\n'),
        ("a.csv", f"{A}\n{B}\n"),
        ("a.csv", f'"{A}"\n{B}\n'),
        ("a.csv", f"text\n{A}\n{B}\n"),
        ("a.csv", f"My posts\n本文\n{A}\n{B}\n"),
        ("a.csv", f'ID,Timestamp,Contents,Attachments\n91,2024-01-02 10:00,"{A}",\n92,2024-01-02 10:01,{B},\n'),
        ("a.csv", f'番号, ひとこと, 日付\n1, "{A}", 2024-01-02\n2, {B}, 2024-01-03\n'),
        ("a.csv", f'When,What did you say?\n2024-01-02,"{A}"\n2024-01-03,{B}\n'),
        ("a.csv", f'display name,said\nMary Ann Lee,"{A}"\nBo van Dam,{B}\n'),
        ("a.json", [{"text": ["Well, the ", {"type": "bold", "text": "ferry"}, " is late."]}, {"text": B}]),
        ("a.json", [{"content": f'<p dir="auto">{A}</p>'}, {"content": 'We can <a href="x">wait</a>.'}]),
        ("a.TSV", f"who\ttext\nann\t{A}\nbo\t{B}\n"),
        ("a.json", ROWS),
        ("a.json", [A, B]),
        ("a.json", {"name": "ann", "posts": ROWS}),
        ("a.json", {"id": {"0": 1, "1": 2}, "said": {"0": A, "1": B}}),
        ("a.json", [{"content": text, "account": {"note": f"I post about boats {text}"}} for text in (A, B)]),
        ("a.json", "\n".join(map(json.dumps, ROWS))),
        ("a.jsonl", "\n\n".join(map(json.dumps, ROWS))),
        ("a.jsonl", json.dumps(ROWS, indent=1)),
        ("a.jsonl", {"messages": [{"role": "user", "content": A}, {"role": "assistant", "content": B}]}),
        ("tweets.js", "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": text}} for text in (A, B)])),
    ],
)
def test_the_text_is_found_unasked(read, name, content):
    assert read(name, content) == [A, B]


def test_a_mastodon_archive_gives_its_public_posts_as_plain_text(read):
    def post(to, content):
        return {"type": "Create", "to": [to], "cc": [], "object": {"summary": None, "content": content}}

    items = [
        post(PUBLIC, '<p>Tea &amp; cake<br />at <a href="x"><span>#</span>home</a></p><p>1 &lt; 2</p>'),
        post("https://social.example/users/ann", "<p>A secret.</p>"),
        {"type": "Announce", "object": "https://social.example/1"},
    ]
    summary = Summary()
    assert read("outbox.json", {"orderedItems": items}, summary=summary) == ["Tea & cake\nat #home\n\n1 < 2"]
    assert summary.left_out == {"private posts": 1, "reposts": 1}


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.csv", f"text,visibility\n{B},public\nA secret.,direct\n", "private posts"),
        ("a.json", [{"tweet": {"full_text": text}} for text in (B, "RT @ann: Her words…")], "reposts"),
    ],
)
def test_posts_that_a_bot_must_not_repeat(read, name, content, why):
    summary = Summary()
    assert read(name, content, summary=summary) == [B]
    assert summary.left_out == {why: 1}


def test_a_first_row_is_not_lost_in_silence(read):
    assert read("a.csv", f"ann,hi\nbo,{B}\nann,So we can.\n") == ["hi", B, "So we can."]
    summary = Summary()
    assert read("a.csv", f"ann,hi\nbo,{B}\n", summary=summary) == [B]
    assert summary.left_out == {"rows taken for a header": 1}


def test_a_lone_column_of_names_is_the_text(read):
    assert read("a.json", [{"name": "Ann"}, {"name": "Bo"}]) == ["Ann", "Bo"]


def test_naming_a_field(read):
    records = [{"ask": {"text": A}, "reply": {"text": B, "lang": "en"}}]
    assert read("a.json", records, field="reply.text") == [B]
    assert read("a.json", records, field="LANG") == ["en"]
    assert read("a.csv", f'"{A}",{B}\n', field="2") == [B]
    for field, problem in [(None, "more than one"), ("text", "more than one"), ("body", "no field 'body'")]:
        with pytest.raises(InputError, match=rf"a\.json has {problem}.*field.*ask\.text, reply\.text, reply\.lang"):
            read("a.json", records, field=field)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f'title,body\n{B},"{A}"\n', "more than one.*title, body"),
        ("a.csv", "id,day\n1,Mon Jan 01 10:00:00 +0000 2024\n", "no field that looks like text.*id, day"),
        ("a.csv", "id,user_name\n1,Mary Ann Lee\n2,Bo\n", "no field that looks like text.*id, user_name"),
        ("a.csv", "番号,投稿者,ひとこと\n1,山田はなこ,\n", "no field that looks like text"),
        ("a.csv", f"id,text\n1,{B}\n2,{A}\n", "line 3: 3 cells for 2 columns"),
        ("a.csv", f'id,text\n1,{B}\n2,"Open\n3,{B}\n', "line 3: malformed CSV"),
        ("a.jsonl", '{"text": "One."}\n{"text": \n', "line 2: malformed JSON"),
        ("a.json", '[\n{"text": "One."},\n{"text": "Two."}', "line 3: malformed JSON"),
        ("a.json", '{"a":' * 200_000, "too deep"),
    ],
    ids=range(9),
)
def test_a_doubtful_export_is_refused(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_records_with_no_text_are_counted(read):
    summary = Summary()
    assert read("a.json", [*ROWS, {"id": 3}, {"text": None}, {"text": " "}], summary=summary) == [A, B]
    assert summary.left_out == {"records with no text": 3}
    assert summary.fields == {"text"}
    assert read("a.csv", "who,text\nann,\nbo,\n") == read("a.csv", "") == read("a.json", "[]") == []


def test_odd_cells(read):
    long = "A long day. " * 20_000
    assert read("a.csv", f'id,text\n1,"{long}"\n') == [long]
    assert read("a.tsv", 'id\ttext\n1\t"Go," she said.\n') == ['"Go," she said.']
    assert read("a.json", '["one\\ud83d\\r\\ntwo\\u001b"]') == ["one\ntwo"]


def test_what_is_known_of_each_record(tmp_path):
    table = f'Id,Created At,User,Text\n\n7,2024-05-01,ann,"One.\nTwo."\n8,2024-05-02,bo,{B}'
    (tmp_path / "a.csv").write_text(table)
    (tmp_path / "b.json").write_text('[\n{"text": "One.", "user": {"name": "ann"}},\n\n{"id": 2, "text": "Two."}]')
    assert [astuple(each) for each in read_documents(tmp_path)] == [
        ("One.\nTwo.", "a.csv", 3, "ann", "7", "2024-05-01", "all", None),
        (B, "a.csv", 5, "bo", "8", "2024-05-02", "all", None),
        ("One.", "b.json", 2, "ann", None, None, "all", None),
        ("Two.", "b.json", 4, None, "2", None, None, None),
    ]


def test_the_csv_module_is_left_as_it_was(tmp_path):
    (tmp_path / "a.csv").write_text("text\n" + "A long day. " * 20_000 + "\nA short one.\n")
    limit = csv.field_size_limit()
    assert [csv.field_size_limit() for _ in read_documents(tmp_path)] == [limit, limit]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text('aあ,;|\t" \n').map("x".__add__), min_size=1), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_comes_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["id", "text"], *enumerate(texts)])
    assert [each.text for each in read_documents(path, markup="none")] == texts
