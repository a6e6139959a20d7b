"""From an account, only what its owner wrote in the open."""

import hashlib
import json

import libipld
import pytest

from markov_nlp import InputError

OPEN, PRIVATE, OTHERS = "The pond froze over.", "My locker is number nine.", "Someone else said this."
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def script(kind, entries, part=0):
    return f"window.YTD.{kind}.part{part} = {json.dumps(entries)}"


def tweets(kind, *texts, **more):
    return script(kind, [{"tweet": {"id_str": str(len(text)), "full_text": text, **more}} for text in texts])


def direct(kind):
    events = [{"messageCreate": {"text": PRIVATE, "senderId": "1", "id": "5"}}, {"joinConversation": {}}]
    return script(kind, [{"dmConversation": {"conversationId": "1-2", "messages": events}}])


def activity(number, content, to=PUBLIC, kind="Create", **more):
    note = {"id": f"https://social.example/{number}", "type": "Note", "content": f"<p>{content}</p>", **more}
    return {"type": kind, "actor": "https://social.example/users/ann", "to": [to], "object": note}


def note(text, visibility="public", **more):
    return {"id": "9a", "text": text, "createdAt": "2025", "renoteId": None, "visibility": visibility, **more}


def telegram(kind, *messages):
    return {"type": kind, "id": len(kind), "messages": [{"id": 1, "type": "message", **each} for each in messages]}


def slack(text, **more):
    return {"type": "message", "user": "U1", "ts": "1700000000.000100", "text": text, **more}


def discord(text):
    return [{"ID": 7, "Timestamp": "2025-01-02 10:00:00", "Contents": text, "Attachments": ""}]


def messenger(text):
    message = {"sender_name": "Ann", "timestamp_ms": 1, "content": text}
    return {"participants": [{"name": "Ann"}], "messages": [message]}


ARCHIVES = {
    "x": {
        "Dein Archiv.html": '<p>Turn scripts on.</p><script src="data/manifest.js"></script>',
        "assets/js/main.js": "var words = 'Some code.'",
        "data/README.txt": "What each file holds.",
        "data/like.js": script("like", [{"like": {"fullText": OTHERS}}]),
        "data/tweets-part1.js": tweets("tweets", OPEN, f"RT @bo: {OTHERS}"),
        "data/direct-messages-group.js": direct("direct_messages_group"),
    },
    "x of 2019": {
        "tweet.js": script("tweet", [{"id": "1", "full_text": f"{OPEN} QT @bo: {OTHERS}"}]),
        "direct-message.js": direct("direct_message"),
        "README.txt": "What each file holds.",
    },
    "x cut down to json": {
        "tweets.json": [{"tweet": {"full_text": OPEN}}],
        "like.json": [{"like": {"tweetId": "1", "fullText": OTHERS}}],
        "direct-messages.json": direct("direct_messages").partition("=")[2],
    },
    "x circle": {"data/tweet.js": tweets("tweet", OPEN), "data/c.js": tweets("twitter_circle_tweet", PRIVATE)},
    "mastodon": {
        "lists.csv": "Close friends of mine,bo@social.example\n",
        "actor.json": {"@context": PUBLIC, "preferredUsername": "ann", "summary": "<p>All about me.</p>"},
        "outbox.json": {
            "orderedItems": [
                activity(1, OPEN, "as:Public"),
                activity(2, PRIVATE, "https://social.example/users/ann/followers"),
                activity(3, OTHERS, kind="Announce"),
                activity(4, "The butler did it.", summary="An ending"),
            ]
        },
    },
    "misskey": {
        "notes.json": [note(OPEN, "home"), note(PRIVATE, "a_new_kind"), note(None, renoteId="8")],
        "favorites.json": [{"id": "1", "createdAt": "2025", "note": note(OTHERS)}],
    },
    "telegram": {
        "chats/chat_01/files/letter.txt": "An attachment to a private chat.",
        "result.json": {
            "personal_information": {"user_id": 1, "bio": "All about me."},
            "chats": {"list": [telegram("personal_chat", {"from_id": "user2", "text": PRIVATE})]},
            "left_chats": {
                "list": [
                    telegram("public_supergroup", {"from_id": 1, "text": OPEN}, {"from_id": "user2", "text": OTHERS})
                ]
            },
        },
    },
    "discord": {
        "README.txt": "What each folder holds.",
        "Konto/user.json": {"id": "1", "username": "ann", "email": "ann@example.com"},
        "Aktivität/analytics/events.json": '{"text": "An event of some kind."}',
        "Nachrichten/c1/channel.json": {"id": "1", "type": "PUBLIC_THREAD"},
        "Nachrichten/c1/messages.json": discord(f"<@!12> <a:wave:34> {OPEN}"),
        "Nachrichten/c2/channel.json": {"id": "2", "type": "A_NEW_KIND"},
        "Nachrichten/c2/messages.json": discord(PRIVATE),
    },
    "discord of 2020": {
        "messages/index.json": {"1": "general", "2": "Direct Message with bo"},
        "messages/1/channel.json": {"id": "1", "type": 0},
        "messages/1/messages.csv": f"ID,Timestamp,Contents,Attachments\n7,2020-01-02,{OPEN},\n",
        "messages/2/channel.json": {"id": "2", "type": 1},
        "messages/2/messages.csv": f"ID,Timestamp,Contents,Attachments\n8,2020-01-02,{PRIVATE},\n",
    },
    "slack": {
        "channels.json": [{"name": "general", "purpose": {"value": "What it is for."}}],
        "general/2023-11-14.json": [slack(f"<!here> {OPEN}"), slack(OTHERS, bot_id="B1")],
        "D1/2023-11-14.json": [slack(PRIVATE)],
    },
    "slack organisation": {
        "org_users.json": [{"id": "U1", "name": "ann", "profile": {"title": "All about me."}}],
        "D1/2023-11-14.json": [slack(PRIVATE)],
        "teams/a/channels.json": [{"name": "general"}],
        "teams/a/general/2016-11-14.json": [slack(OPEN), slack("<@U1|a> uploaded a file: <u|a>", subtype="file_share")],
    },
    "discord without its readme": {
        "account/user.json": {"username": "ann", "bio": "All about me."},
        "messages/c1/channel.json": {"type": "GUILD_TEXT"},
        "messages/c1/messages.json": discord(OPEN),
        "messages/c2/channel.json": {"type": "GROUP_DM"},
        "messages/c2/messages.json": discord(PRIVATE),
    },
    "irc on two networks": {"one/#pond.log": f"10:00 <ann> {OPEN}", "two/bo.log": f"10:00 <bo> {PRIVATE}"},
    "irc": {
        "net/#pond/2025-01-02.log": f"[10:00:00] <ann> {OPEN}",
        "net/bo/2025-01-02.log": f"[10:00:00] <bo> {PRIVATE}",
    },
    "weechat": {
        "core.weechat.weechatlog": "2025-01-02 10:00:00\t\tPlugins are loaded.",
        "irc.net.#pond.weechatlog": f"2025-01-02 10:00:00\t@ann\t{OPEN}",
        "irc.net.bo.weechatlog": f"2025-01-02 10:00:00\tbo\t{PRIVATE}",
    },
    "table": {"a.txt": f"Text\tPrivacy\n{OPEN}\tPublic\n{PRIVATE}\tFollowers only\n"},
    "unknown word": {"a.csv": f"status.text,status.visibility\n{OPEN},público\n{PRIVATE},members\n"},
    "not public": {"a.csv": f"text,is_public,audience\n{OPEN},true,beginners\n{PRIVATE},false,beginners\n"},
    "details": {"a.json": [{"text": OPEN, "meta": {}}, {"text": PRIVATE, "meta": {"visibility": "direct"}}]},
    "boost": {"a.json": [{"text": OPEN}, {"text": OTHERS, "reblog": 4}, {"text": PRIVATE, "isDM": True}]},
    "flag": {"a.json": [{"text": OPEN, "isPrivate": False}, {"text": PRIVATE, "isPrivate": True}]},
    "pandas": {"a.json": {"text": {"0": OPEN, "1": PRIVATE}, "visibility": {"0": "unlisted", "1": "DIRECT"}}},
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_private_words_are_learned_only_when_asked_for(export, name, packed):
    assert export.write(ARCHIVES[name]).texts(packed=packed) == [OPEN]
    assert export.left_out["private posts"] + export.left_out["private messages"] == 1
    assert sorted(export.texts(packed=packed, keep_private=True)) == [PRIVATE, OPEN]
    assert not any("private" in what for what in export.left_out)


@pytest.mark.parametrize("name", ["x", "mastodon", "telegram", "discord", "slack"])
def test_a_file_beside_an_archives_own_is_still_read(export, name):
    assert export.write({**ARCHIVES[name], "story.txt": "A story."}).texts() == [OPEN, "A story."]


@pytest.mark.parametrize(
    ("name", "part", "texts"),
    [
        ("x", "data", [OPEN]),
        ("x", "data/direct-messages-group.js", []),
        ("discord", "Nachrichten", [OPEN]),
        ("discord", "Nachrichten/c2", []),
        ("discord", "Nachrichten/c2/messages.json", [PRIVATE]),
        ("slack", "D1", [PRIVATE]),
    ],
)
def test_a_part_of_an_archive_is_private_unless_it_is_one_chat(export, name, part, texts):
    assert export.write(ARCHIVES[name]).texts(part) == texts


@pytest.mark.parametrize(
    ("name", "part"), [("x", "data/like.js"), ("mastodon", "actor.json"), ("misskey", "favorites.json")]
)
def test_account_data_is_refused_by_name(export, name, part):
    with pytest.raises(InputError, match=r"account data|other people's"):
        export.write(ARCHIVES[name]).texts(part)


PROFILES = {
    "account/user.json": {"id": "1", "discriminator": 7, "email": None, "notes": {"2": PRIVATE}},
    "users.json": [{"id": "U1", "team_id": "T1", "profile": {"title": PRIVATE}}],
    "groups.json": [{"id": "G1", "members": ["U1"], "purpose": {"value": PRIVATE}}],
    "profile_information/profile_information.json": {"profile_v2": {"about_me": PRIVATE}},
    "user_details.js": f'var user_details =  {{"bio": "{PRIVATE}"}}',
}


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_alone_is_never_learned(export, name):
    assert export.write({name: PROFILES[name]}).texts(keep_private=True) == []
    with pytest.raises(InputError, match="account data"):
        export.texts(name)


OLD_INSTAGRAM_CHAT = {"participants": ["a"], "conversation": [{"sender": "a", "created_at": "2019", "text": PRIVATE}]}


@pytest.mark.parametrize(
    "files",
    [
        {"messages/bo_1/message.json": messenger(PRIVATE), "messages/cy_2/message.json": messenger(PRIVATE)},
        {"messages.json": [OLD_INSTAGRAM_CHAT] * 2, "profile.json": {"biography": "All about me."}},
        {"renamed.json": [OLD_INSTAGRAM_CHAT] * 2},
    ],
)
def test_the_chats_in_an_old_download_of_facebook_or_instagram_are_private(export, files, packed):
    assert export.write(files).texts(packed=packed) == []
    assert export.texts(packed=packed, keep_private=True) == [PRIVATE] * 2


def test_a_story_among_irc_logs_is_read(export):
    files = {"mine/#pond.log": f"10:00 <ann> {OPEN}", "mine/story.txt": "A story."}
    assert export.write(files).texts() == [OPEN, "A story."]


def test_posts_that_were_copied_among_other_texts_make_no_archive(export):
    files = {"data/story.txt": "A story.", "data/tweets.js": tweets("tweets", OPEN)}
    assert export.write(files).texts() == ["A story.", OPEN]


def test_the_old_twitter_archive_gives_each_post_once(export):
    month = "Grailbird.data.tweets_2015_05 = \n" + json.dumps(
        [{"id_str": "1", "text": OPEN}, {"id_str": "2", "text": OTHERS, "retweeted_status": {"id": 3}}]
    )
    assert export.write({"index.html": "<p>A viewer.</p>", "data/js/tweets/2015_05.js": month}).texts() == [OPEN]
    table = f'"tweet_id","in_reply_to_status_id","text"\n"1","","{OPEN}"\n'
    assert [(each.service, each.id, each.text) for each in export.write({"tweets.csv": table}).documents()] == [
        ("x", "1", OPEN)
    ]


def test_a_long_post_comes_whole_and_stays_as_private_as_it_was(export):
    notes = [{"noteTweet": {"core": {"text": f"{text} And the rest."}}} for text in (OPEN, PRIVATE)]
    files = {
        "data/account.js": script("account", [{"account": {"username": "ann"}}]),
        "data/tweets.js": tweets("tweets", f"@bo {OPEN} An… https://t.co/a"),
        "data/deleted-tweets.js": tweets("deleted_tweets", f"{PRIVATE} And…"),
        "data/note-tweet.js": script("note_tweet", notes),
    }
    assert [(each.author, each.text) for each in export.write(files).documents()] == [("ann", f"{OPEN} And the rest.")]


def test_a_long_post_that_names_a_deleted_post_is_private(export):
    long_post = script("note_tweet", [{"noteTweet": {"tweetId": "2", "core": {"text": PRIVATE}}}])
    assert export.write({"deleted-tweets.js": tweets("deleted_tweets", "My"), "note-tweet.js": long_post}).texts() == []


def test_only_the_last_version_of_an_edited_post(export):
    edits = {"initial": {"editTweetIds": ["5", str(len(OPEN))]}}
    assert export.write({"tweets.js": tweets("tweets", "Teh p", OPEN, edit_info=edits)}).texts() == [OPEN]


def test_the_posts_of_a_protected_account_are_private(export):
    history = script("protected_history", [{"protectedHistory": {"protectedAt": "2024", "action": "Protect"}}])
    assert (
        export.write({"data/tweets.js": tweets("tweets", PRIVATE), "data/protected-history.js": history}).texts() == []
    )


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("$[ruby 鴨 かも]が$[x2 $[spin.x,speed=2s 二羽]]いる", "鴨が二羽いる"),
        (
            "<plain>a [b] c</plain> ?[the map](https://example.com) ~~is~~ $[flip here [now]]",
            "a [b] c the map is here [now]",
        ),
        ("$5 is 2 * 3 (*^_^*) :blob_cat_x: snake_case_name", "$5 is 2 * 3 (*^_^*) :blob_cat_x: snake_case_name"),
        ("See https://example.com/_a_/b and `this`\n```\nx = 1\n```", "See https://example.com/_a_/b and this"),
    ],
)
def test_markup_in_a_note(export, written, read):
    assert export.write({"notes.json": [note(written)]}).texts() == [read]
    assert export.texts(markup="none") == [written]


def test_a_bluesky_repository(export):
    def framed(data):
        return (bytes([len(data)]) if len(data) < 128 else bytes([len(data) % 128 + 128, len(data) // 128])) + data

    records = [
        {"$type": "app.bsky.actor.profile", "description": "All about me."},
        {"$type": "app.bsky.feed.post", "text": "Later.", "createdAt": "2025-02"},
        {"$type": "app.bsky.feed.post", "text": OPEN, "createdAt": "2025-01"},
        {"$type": "app.bsky.feed.repost", "createdAt": "2025-03"},
        {"e": [], "l": None},
    ]
    blocks = [
        b"\1\x71\x12\x20" + hashlib.sha256(data).digest() + data for data in map(libipld.encode_dag_cbor, records)
    ]
    car = b"".join(map(framed, [libipld.encode_dag_cbor({"roots": [blocks[0][:36]], "version": 1}), *blocks]))
    assert export.write({"repo.car": car}).texts("repo.car") == [OPEN, "Later."]
    with pytest.raises(InputError, match=r"cannot unpack .*repo\.car"):
        export.write({"repo.car": car[:-30]}).texts("repo.car")


def test_bluesky_lists_and_chats(export):
    post = {"uri": "at://1", "value": {"$type": "app.bsky.feed.post", "text": OPEN}}
    chat = {"$type": "chat.bsky.convo.defs#messageView", "text": PRIVATE}
    assert export.write({"a.json": {"records": [post, post]}, "chat.jsonl": json.dumps(chat)}).texts() == [OPEN]


def test_chats_are_private_in_a_download_of_facebook_unless_it_holds_only_one(export, packed):
    inbox = "your_facebook_activity/messages/inbox"
    export.write({f"{inbox}/bo_1/message_1.json": messenger("New."), f"{inbox}/bo_1/message_2.json": messenger("Old.")})
    assert export.write({f"{inbox}/bo_1/files/letter.txt": PRIVATE}).texts(packed=packed) == ["Old.", "New."]
    assert export.write({"personal_information/profile.json": {"bio": "All about me."}}).texts(packed=packed) == []
    assert export.texts(packed=packed, keep_private=True) == ["Old.", "New."]
    assert export.write({f"{inbox}/cy_2/message_1.json": messenger(PRIVATE)}).texts(inbox) == []
    assert export.texts(f"{inbox}/cy_2") == [PRIVATE]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("export_results.html", '<!DOCTYPE html><title>Exported Data</title><div class="page_wrap">'),
        ("messages/inbox/bo_1/message_1.html", "<html><style>._a6-g{}</style>"),
        ("html/messages.htm", '<html><div class="message_header"><span class="user">Bo</span></div>'),
    ],
)
def test_an_export_for_the_eye_is_refused(export, name, page, packed):
    with pytest.raises(InputError, match=r"HTML export.*choose JSON"):
        export.write({name: f"{page}<p>{PRIVATE}</p>", "chats/chat_1/files/a.txt": PRIVATE}).texts(packed=packed)


def test_an_export_that_was_edited_is_named(export):
    with pytest.raises(InputError, match=r"tweets\.js is not laid out"):
        export.write({"tweets.js": script("tweets", [7])}).texts()
    with pytest.raises(InputError, match="a second export begins"):
        export.write({"result.json": json.dumps(ARCHIVES["telegram"]["result.json"]) * 2}).texts("result.json")


def test_ids_tell_posts_apart_across_chats(export):
    chats = [telegram(kind, {"from_id": "user1", "text": OPEN}) for kind in ("public_channel", "public_supergroup")]
    documents = export.write({"result.json": {"personal_information": {}, "chats": {"list": chats}}}).documents()
    assert len({(each.service, each.id) for each in documents}) == len({each.line for each in documents}) == 2
