"""A WhatsApp chat, as Android or iOS exports it. Its dates and notices follow the phone's language."""

import re
from collections.abc import Iterator

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.services.styling import unstyled, without
from markov_nlp.text.patterns import compiled

_MARK = "\u200e"
"""iOS begins each text of its own with this invisible mark."""
_MONTH = r"[^\W\d]{3,9}\.?"
_DATES = (
    r"\d{1,4}[./年-] ?\d\d?[./月-] ?\d{1,4}[.日]?",
    # Old exports name the month, and a copy from the screen has no year. People type such dates too.
    rf"\d\d?[./]\d\d?|(?:\d\d?\.? (?:de )?{_MONTH}|{_MONTH} \d\d?)(?:,? (?:de )?\d{{4}})?",
)
_TIME = r"\d\d?(?:[:.]|\s?h\s?)\d\d(?:[:.]\d\d)?[^\d\n\]:–-]{0,16}?"  # with words such as p. m. or da tarde
_STAMPS = [
    r"[\u200e\u200f\ufeff]*(\[)?"
    rf"((?:{date})[^\d\n]{{1,8}}{_TIME}|{_TIME}, (?:{date}))"  # with words such as 午後 or à
    r"(?(1)\]|(?:\s[-–]|(?:(?<=\d:\d\d:\d\d)|(?<=[Mm])|(?<=m\.)):))\s"  # iOS; Android; iOS until 2017
    for date in _DATES
]
# A notice has no sender, but may quote a colon, as in: Ann changed the subject to "Walks: spring".
_SENDER = r'((?:[^:"“„«「\n]|["“„«「][^:"“”»」\n]{1,30}["“”»」]){1,50}+)\s?:(?:\s|$)'
_FILE = r"[^\n]{1,200}\.\w{2,5}"
_MEDIA = (
    "image|video|audio|sticker|GIF|document|contact card|Bild|Dokument|Kontaktkarte|imagen|tarjeta de contacto"
    "|imagem|v[ií]d[eé]o|áudio|figurinha|autocollant"
)
_OMITTED = "omitted|weggelassen|ausgelassen|omitid[oa]|ocultad[oa]|absente?|omise?"
_ATTACHMENT_CLUE = rf"[<({_MARK}]|https:|omi|gelassen|ocult|absent|含まれて"
_ATTACHMENT = "|".join(
    [
        r"\A<[^\W\d][^<>\n]{3,40}>$",  # Android without the file, in any language
        rf"\A{_FILE} \([^()\n]*(?:attached|angehängt|adjunt|joint|anexado|添付)[^()\n]*\)$",  # and with it
        r"\A\S+-WA\d+\.\w+ \(.*\)$",
        rf"(?:\A{_FILE}(?: • [^<\n]{{1,20}})? )?{_MARK}?<[^<>:\n]{{2,20}}: ?{_FILE}>",  # iOS with the file
        rf"\A{_FILE}(?: • [^\n]{{1,20}})? {_MARK}.*",  # and without it
        rf"(?i:(?:{_MARK}[\w ]{{1,20}}|\A(?:{_MEDIA})o?) (?:{_OMITTED}))$",
        rf"(?:{_MARK}\w{{1,10}}|\A(?:画像|動画|ビデオ|音声|スタンプ))は含まれていません$",
        r"\A[^\n]{1,40}: https://(?:maps\.google\.com/\?q=|foursquare\.com/v/).*",
    ]
)
_EDITED = r"\s?\u200e?<[^<>\n]*(?:edited|bearbeitet|edit[óa]|modifié|編集)[^<>\n]*>"
_DELETED = (
    "(?i)(?:This message was deleted|You deleted this message)(?: (?:by|as) admin.*)?|null"
    "|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    "|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje (?:fue eliminado|se eliminó)"
    "|Ce message a été supprimé|Vous avez supprimé ce message"
    "|(?:Mensagem|Es[st]a mensagem foi) (?:apagada|eliminada|excluída)|(?:Você )?(?:apagou|eliminou) es[st]a mensagem"
    "|(?:この)?メッセージ(?:は削除されました|が削除されました|を削除しました)"
)
_NOTICE = (
    r"(?s)(?:POLL|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE|SONDAGEM|アンケート|投票) ?[:：]\s*\n.*|EVENTO?:[^\n]*\n.*"
    r"|(?:Waiting for this message|Warte auf diese Nachricht|Esperando (?:el|este) mensaje|En attente de ce message"
    r"|Aguardando (?:esta )?mensagem)(?:\..*)?"
    r"|(?i:Missed (?:group )?(?:voice|video) call|Verpasster (?:Sprach|Video|Gruppen)+anruf"
    r"|live location shared|Live-Standort wird geteilt|ubicación en tiempo real compartida"
    r"|(?:Video)?llamada (?:de voz )?perdida|Appel (?:vocal|vidéo) manqué"
    r"|(?:Chamada|Ligação) de (?:voz|vídeo) (?:perdida|não atendida))"
    r"|不在着信.{0,8}|(?:音声|ビデオ)通話の不在着信"
    r"|(?:Messages and calls are end-to-end|Nachrichten und Anrufe sind Ende|Los mensajes y las llamadas están cifr"
    r"|Les messages et les appels sont chiffr|As mensagens e (?:as )?(?:chamadas|ligações) são"
    r"|メッセージと通話はエンド).*"
)
_MENTION = "@\u2068[^\u2068\u2069]*\u2069"


def recognises(file: InputFile) -> bool:
    lines = file.head.lstrip().split("\n", 100)[:100]
    if file.suffix in (".csv", ".tsv") or not (starts := _stamp(file)):
        return False
    stamps = list(filter(None, map(starts.match, lines)))
    sent = sum(bool(compiled(_SENDER).match(stamp.string, stamp.end())) for stamp in stamps)
    # A diary may date its entries in the same way, and a group may begin with many notices.
    is_named = "whatsapp" in (file.source + lines[0]).lower()
    return 3 * sent > len(stamps) or is_named or bool(compiled(_NOTICE).match(starts.sub("", lines[0], 1)))


def read(file: InputFile) -> Iterator[Document]:
    for line, time, entry in _entries(file):
        sender = compiled(_SENDER, re.MULTILINE).match(entry)
        if not sender:
            file.leave_out("notices")
        elif text := _words(file, entry[sender.end() :].strip()):
            author = sender[1].strip("~\u200e\u200f\u202a\u202c\u202f\xa0 ").replace("\xa0", " ")
            yield file.document(text, line, author, time=time, thread="all")


def owned(folder: Folder) -> list[str]:
    """A chat, and the files that were sent in it."""
    chats = list(filter(recognises, folder.files(r"_chat\.txt|.*whatsapp.*\.txt")))
    if not chats or len(chats) == len(folder.entries):
        return []
    attached = rf"(?m): {_MARK}?(?:({_FILE}) \([^()\n]+\)$|.*<[^<>:\n]+: ([^<>\n]+)>)"
    sent = {android or ios for chat in chats for android, ios in re.findall(attached, chat.text())}
    return [name for name, entry in folder.entries.items() if entry in chats or name in sent]


def read_folder(folder: Folder) -> FileDocuments:
    return ((file, read(file)) for file in folder.files(r"_chat\.txt|.*whatsapp.*\.txt") if recognises(file))


def _stamp(file: InputFile) -> re.Pattern[str] | None:
    """A chat keeps to the kind of stamp that it begins with."""
    return next((stamp for stamp in map(compiled, _STAMPS) if stamp.match(file.head.lstrip())), None)


def _entries(file: InputFile) -> Iterator[tuple[int, str, str]]:
    """Each entry's line number, its time, and its text, which runs on to the next stamp."""
    starts = (_stamp(file) or compiled(_STAMPS[0])).match
    start, time, lines = 0, "", [""]
    for number, line in enumerate(file.lines(), 1):
        if stamp := starts(line):
            if start:
                yield start, time, "".join(lines)
            start, time, lines = number, stamp[2], [line[stamp.end() :]]
        else:
            lines.append(line)
    if start:
        yield start, time, "".join(lines)


def _words(file: InputFile, text: str) -> str:
    """What the sender typed, which beside an attachment is its caption."""
    if "<" in text:
        text = compiled(_EDITED).sub("", text)
    if compiled(_DELETED).fullmatch(text.strip(f"{_MARK}.。")):
        file.leave_out("deleted messages")
        return ""
    attachments = 0
    if compiled(_ATTACHMENT_CLUE).search(text):
        text, attachments = compiled(_ATTACHMENT, re.MULTILINE).subn("", text)
    file.leave_out("attachments", attachments or not text)
    text = text.strip()
    if text.startswith(_MARK) or compiled(_NOTICE).fullmatch(text.rstrip(".")):
        file.leave_out("notices", not attachments)
        return ""
    return unstyled(file, without(file, _MENTION, text) if "@" in text else text)
