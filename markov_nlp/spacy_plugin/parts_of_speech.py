"""From IPADIC's tags to universal parts of speech. spaCy's own table is for UniDic and rejects them."""

from spacy.lang.lex_attrs import is_punct

from markov_nlp.tokenizers.ipadic import Morpheme

# The longest matching start of a tag decides.
_UNIVERSAL = {
    "名詞": "NOUN",
    "名詞-固有名詞": "PROPN",
    "名詞-代名詞": "PRON",
    "名詞-数": "NUM",
    "名詞-形容動詞語幹": "ADJ",
    "名詞-特殊-助動詞語幹": "AUX",
    "名詞-非自立-助動詞語幹": "AUX",
    "名詞-接尾-助動詞語幹": "AUX",
    "名詞-接尾-特殊": "PART",
    "接頭詞": "NOUN",
    "動詞": "VERB",
    "動詞-接尾": "AUX",
    "形容詞": "ADJ",
    "形容詞-接尾": "PART",
    "副詞": "ADV",
    "連体詞": "ADJ",
    "接続詞": "CCONJ",
    "助詞": "ADP",
    "助詞-接続助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "助詞-副助詞／並立助詞／終助詞": "PART",
    "助動詞": "AUX",
    "感動詞": "INTJ",
    "フィラー": "INTJ",
    "記号": "PUNCT",
    "記号-アルファベット": "NOUN",
    "記号-一般": "SYM",
    "その他": "X",
}
_DETERMINERS = {"この", "その", "あの", "どの", "此の", "其の", "かの"}


def fine_tag(morpheme: Morpheme) -> str:
    """The tag as spaCy writes Japanese ones, such as `名詞-固有名詞-地域-一般`."""
    return "-".join(level for level in morpheme.tag.split(",") if level != "*")


def universal_tag(morpheme: Morpheme) -> str:
    if is_punct(morpheme.text):
        return "PUNCT"
    if morpheme.tag.startswith("連体詞") and morpheme.text in _DETERMINERS:
        return "DET"
    tag = fine_tag(morpheme)
    while tag and tag not in _UNIVERSAL:
        tag = tag.rpartition("-")[0]
    # A user dictionary may make up a tag, most often one such as カスタム名詞.
    return _UNIVERSAL.get(tag, "NOUN" if "名詞" in morpheme.tag else "X")
