"""A chat is read whole, without its stamps, notices and attachments."""

import pytest

from markov_nlp import Chatbot

M = "\u200e"
TURNS = [("Ann Lee", "Tea at 4:30?"), ("Bo", "Yes: gladly.\nI'll bring cake.")]


@pytest.mark.parametrize(
    "stamp",
    [
        "1/2/25, 9:05\u202fPM - ",
        "02/01/2025, 21:05 - ",
        "02.01.25, 9:05 abends - ",
        "2/1/25, 9:05\xa0p.\xa0m. - ",
        "2/1/2025 9:05 da tarde - ",
        "02/01/2025 à 21:05 - ",
        "2025/01/02 21:05 - ",
        "2025/01/02 午後9:05 - ",
        "2025-01-02, 9:05 p.m. - ",
        "2.1.2025 klo 21.05 - ",
        "[1/2/25, 9:05:07\u202fPM] ",
        "[02/01/2025 21:05:07] ",
        "[2025/01/02 21:05:07] ",
        "[21:05, 02/01/2025] ",
        "02/01/17, 21:05:07: ",
        "02/01/17 9:05:07 p. m.: ",
        "2025-01-02, 21 h 05 - ",
        "Jan 2, 2014, 9:05 PM - ",
        "9:05PM, Jan 2 - ",
        "2 de ene. de 2015 21:05 - ",
        "2025年1月2日 21:05 - ",
        "[9:05 PM, 1/2/2025] ",
        "[1/2, 9:05 PM] ",
    ],
)
def test_whatsapp_stamps(export, stamp):
    lines = ["Ann Lee created the group “Tea: club”", *(f"{name}: {text}" for name, text in TURNS), "Bo left"]
    assert export.turns("".join(f"{stamp}{line}\r\n" for line in lines)) == TURNS
    assert export.left_out == {"notices": 2}


@pytest.mark.parametrize(
    "notice",
    [
        *("<Media omitted>", "<Multimedia omitido>", "<Médias omis>", "<Mídia oculta>", "<メディアなし>", "null", ""),
        *(
            "Se eliminó este mensaje.",
            "Vous avez supprimé ce message.",
            "Mensagem apagada",
            "Você apagou esta mensagem",
        ),
        *("このメッセージは削除されました", "メッセージを削除しました", "Du hast diese Nachricht gelöscht."),
        *("IMG-20250102-WA0001.jpg (ficheiro anexado)", "Ann Lee.vcf (file attached)", "a.pdf (添付ファイル有り)"),
        *(f"{M}imagen omitida", f"{M}画像は含まれていません", "Bild weggelassen", f"{M}Ann a ajouté Bo"),
        *(f"{M}<pièce jointe : 00000003-PHOTO.jpg>", f"Menu.pdf • {M}2 pages {M}<attached: 00000004-Menu.pdf>"),
        *(f"Menu.pdf • {M}2 pages {M}document omitted", "location: https://maps.google.com/?q=1.0,2.0"),
        *("EVENT: Tea\nCanceled: false", "Warte auf diese Nachricht", "Esta mensagem foi excluída"),
        *("POLL:\nWhich day?\nOPTION: Monday (1 vote)", "Missed video call", "Appel vocal manqué"),
    ],
)
def test_whatsapp_notices(export, notice):
    assert export.turns(f"1/2/25, 9:05 - Ann: Hi.\n1/2/25, 9:06 - Bo: {notice}\n") == [("Ann", "Hi.")]
    assert export.left_out.total() == 1


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Plans\nJan 5, 10:00 - dentist", "Plans\nJan 5, 10:00 - dentist"),
        ("Vale <Se editó este mensaje.>", "Vale"),
        (f"はい {M}<このメッセージは編集されました>", "はい"),
        ("IMG-20250102-WA0001.jpg (file attached)\nOur pond.", "Our pond."),
        (f"Our pond. {M}image omitted", "Our pond."),
        ("@\u2068Ann Lee\u2069 it is _so_ ~cold~ *here*", "it is so cold here"),
        *((text, text) for text in ("Salt omitted", "I use node.js (sometimes)", "This message was deleted by my cat")),
    ],
)
def test_whatsapp_keeps_what_was_typed(export, written, read):
    assert export.turns(f"[02/01/2025, 21:05:07] ~\u202fBo\xa0: {written}") == [("Bo", read)]


def test_a_whatsapp_group_may_begin_with_many_notices(export):
    lines = ["Messages and calls are end-to-end encrypted.", *["Ann added Bo"] * 9, "Ann: Tea?"]
    assert export.turns("".join(f"1/2/25, 9:05 - {line}\n" for line in lines)) == [("Ann", "Tea?")]


def test_whatsapp_attachments_are_not_learned(export, packed):
    chat = f"[2/1/25, 9:05:07] Bo: Read this.\n[2/1/25, 9:05:09] Bo: a.txt {M}<attached: 00000002-a.txt>\n"
    assert export.write({"_chat.txt": chat, "00000002-a.txt": "A contract."}).texts(packed=packed) == ["Read this."]


@pytest.mark.parametrize(
    ("day", "time"),
    [
        ("2025/01/02(木)", "9:05"),
        ("R7/01/02(木)", "午後9:05"),
        ("2025.01.02 木曜日", "21:05"),
        ("Thu, 01/02/2025", "9:05 PM"),
        ("Thu, 1/2/2025", "09:05PM"),
        ("Thursday, January 2, 2025", "PM9:05"),
    ],
)
def test_line_on_a_phone(export, day, time):
    lines = [
        "Ann Lee\tTea at 4:30?",
        "Bo\t[Location] 1 Pond Road",
        "Bo left the group.",
        "Bo\t☎ Call time 0:15",
        'Bo\t"Yes: gladly.\nI\'ll bring cake."',
    ]
    assert export.turns(f"{day}\r\n" + "".join(f"{time}\t{line}\r\n" for line in lines)) == TURNS


@pytest.mark.parametrize(
    ("day", "time"),
    [("2025. 1. 2. (목)", "오후 9:05"), ("Thu, 2 Jan 2025", "9:05 p.m."), ("令和7年1月2日(木)", "21:05")],
)
def test_line_with_any_kind_of_day(export, day, time):
    lines = [
        "Ann\tTea?\U00100701\U00100154Har Har\U0010ffff",
        "Bo\t[사진]",
        "Bo\tアルバムを作成しました。",
        "Bo\tYou unsent a message.",
    ]
    chat = f"\n{day}\n" + "".join(f"{time}\t{line}\n" for line in lines)
    assert export.turns("[LINE] Bo\nSaved on: 1/2/2025, 9:05\n" + chat * 2) == [("Ann", "Tea?")] * 2


def test_a_line_message_may_hold_dates_times_and_quotes(export):
    text = '予定\n2025/01/09(木)\n\n10:00 集合 "厳守"'
    quoted = text.replace('"', '""')
    chat = f'[LINE] 秋とのトーク履歴\n\n2025/01/02(木)\n10:02\t春\t"{quoted}"\n10:03\t秋\t写真\n'
    assert export.turns(chat) == [("春", text), ("秋", "写真")]


@pytest.mark.parametrize(("day", "time"), [("2025.01.02 Thursday", "9:05 PM"), ("2025.01.02 木曜日", "21:05")])
def test_line_on_a_computer_finds_names_that_hold_a_space(export, day, time):
    turns = [*TURNS, ("山田 花", "おはよう"), ("Bo", "I left the group."), ("Cy", "I agree."), ("Cy", "I do.")]
    notices = ["Ann Lee Stickers", "山田 花 画像", "Ann Lee unsent a message.", "山田 花がグループに参加しました。"]
    lines = [*map(" ".join, turns), *notices]
    assert export.turns(f"{day}\n" + "".join(f"{time} {line}\n" for line in lines)) == turns


def test_a_line_export_has_a_dialogue_a_day(export):
    day = "2024/05/0{}(水)\n10:02\t春\tおはよう\n10:02\t春\t[スタンプ]\n10:03\t秋\tねむい\n\n"
    export.write({"a.txt": "[LINE] 秋とのトーク履歴\n\n" + day.format(1) + day.format(2)})
    assert Chatbot.from_files(export.folder).dialogues == [["おはよう", "ねむい"]] * 2
    assert export.documents()[2].time == "2024/05/02(水) 10:02"


@pytest.mark.parametrize(
    "log",
    [
        "--- Log opened Thu Jan 02 09:00:00 2025\n09:00 <@ann> tea?\n09:01  * bo nods\n09:02 < bo> ann: yes\n",
        "[09:00:00] *** Joins: bo (bo@host)\n[09:00:01] <ann> tea?\n[09:00:02] -Serv- Hello\n[09:00:03] <bo> yes\n",
        "2025-01-02 09:00:00\t-->\tbo has joined\n2025-01-02 09:00:01\t@ann\ttea?\n2025-01-02 09:00:02\t *\tbo nods\n"
        "2025-01-02 09:00:03\t--\tTopic is tea\n2025-01-02 09:00:04\tbo\tyes\n",
    ],
    ids=["irssi", "znc", "weechat"],
)
def test_irc(export, log):
    assert export.turns(log) == [("ann", "tea?"), ("bo", "yes")]


@pytest.mark.parametrize("stamp", ["[2025-01-02T09:00:00.123Z] ", "[9:05 PM] ", "09:05", "[02.01.2025 09:05] "])
def test_irc_stamps(export, stamp):
    lines = ["[Users #a]", "[@ann] [ bo]", "[cy(~c@host)] A whisper.", "<ann> tea?", "<bo:#a> yes"]
    assert export.turns("".join(f"{stamp}{line}\n" for line in lines)) == [("ann", "tea?"), ("bo", "yes")]


@pytest.mark.parametrize("notice", ["*** ann is now known as bo", "* ann waves"])
def test_an_irc_log_in_which_nobody_speaks(export, notice):
    assert export.turns(f"[09:00:00] {notice}\n") == []


def test_instagram(export):
    said = [
        "CafÃ© at nine?",
        "Liked a message",
        "Reacted ð\x9f\x98\x82 to your message ",
        "ann_1 sent an attachment.",
        "bo.2 wasn't notified about this message because they're in quiet mode.",
        "boo reacted x to your message ",
        "Du hast einen Anhang gesendet.",
        "You set the nickname for Bo to Boo.",
        "I left the group",
        "é is mended already",
    ]
    messages = [{"sender_name": "ann_1", "timestamp_ms": 5, "content": text} for text in reversed(said)]
    assert export.turns({"participants": [], "messages": messages}, "message_1.json") == [
        ("ann_1", text) for text in ("Café at nine?", "I left the group", "é is mended already")
    ]


def test_an_encrypted_messenger_chat(export):
    messages = [
        {"senderName": name, "text": text, "timestamp": 1, "type": "text", "isUnsent": False} for name, text in TURNS
    ]
    chat = {"participants": ["Ann Lee", "Bo"], "threadName": "Bo_1", "messages": messages}
    assert export.turns(chat, "Bo_1.json") == TURNS
    assert export.write({"Cy_2.json": chat}).texts() == []


def test_the_replies_in_a_slack_thread_follow_what_they_answer(export):
    said = [("Tea?", "1"), ("Lunch?", "2"), ("Green, <https://example.com|please>.", "1"), ("At one.", "2")]
    day = [{"user": "U1", "text": text, "ts": "1700000000.000100", "thread_ts": thread} for text, thread in said]
    users = [{"id": "U1", "name": "a", "profile": {"display_name": "Ann"}}]
    export.write({"channels.json": [{"name": "tea"}], "users.json": users, "tea/2023-11-14.json": day})
    assert Chatbot.from_files(export.folder, "Ann").dialogues == [["Tea?", "Green, please."], ["Lunch?", "At one."]]


def test_a_discord_table_words_its_notices(export):
    rows = ["Joined the server.", "Tea <@12> ||now||?", "Started a call that lasted 3 minutes.", ""]
    table = "AuthorID,Author,Date,Content,Attachments,Reactions\n" + "".join(f'1,ann,2025,"{row}",,\n' for row in rows)
    assert export.turns(table, "a.csv") == [("ann", "Tea now?")]


@pytest.mark.parametrize(
    "text",
    [
        "2025/01/02 21:05 - Walked to the pond.\n2025/01/03 08:00 - It rained.\n",
        "2025/01/02(木)\n10:00 起きて 散歩した。\n12:00 昼を 食べた。\n",
        "10:00 * Call the bank.\n11:00 * Water the plants.\n",
        "Update: the pond froze.\n" + "A plain post.\n" * 20 + "Reminder: wear boots.\n",
        "Pancakes\nIngredients: flour and milk.\nMethod: Mix and fry.\nServes: four\n",
        "Day 1: We set out.\nIt was cold.\n\nDay 2: We rested.\n",
        "Monday: It rained.\nTuesday: We walked.\n" * 2,
        "Job 1:1 There was a man.\nJob 1:2 He had sons.\n",
        "Well, text\nis all that this holds.\n",
    ],
)
def test_diaries_and_lists_stay_plain_text(export, text):
    assert export.turns(text) == [(None, text)]


def test_slack_conversations_without_their_lists_are_private_unless_there_is_one(export):
    def day(text):
        return [{"type": "message", "user": "U1", "text": text, "ts": "1700000000.000100"}]

    export.write({"general/2024-01-02.json": day("Lunch is here."), "D024BE91L/2024-01-02.json": day("A secret.")})
    export.write({"notes/a.txt": "A note."})
    assert export.texts() == ["A note."] and export.left_out["private messages"] == 2
    assert sorted(export.texts(keep_private=True)) == ["A note.", "A secret.", "Lunch is here."]
    assert export.texts("general") == ["Lunch is here."]


def test_exported_discord_direct_messages_are_private_among_other_channels(export):
    def channel(text):
        return f'AuthorID,Author,Date,Content,Attachments,Reactions\n"1","ann","2024-01-02T10:00:00","{text}","",""\n'

    export.write({"Direct Messages - Private - bo [7].csv": channel("A secret.")})
    export.write({"Direct Messages - Private - bo [7] [part 2].csv": channel("Another.")})
    assert sorted(export.texts()) == ["A secret.", "Another."]
    export.write({"Club - general [8].csv": channel("Lunch is here.")})
    assert export.texts() == ["Lunch is here."] and export.left_out["private messages"] == 2
    assert len(export.texts(keep_private=True)) == 3
