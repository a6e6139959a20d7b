import docx
import pytest
from docx.oxml import parse_xml

from markov_nlp import InputError, read_text
from markov_nlp.reading import Summary

OFFICE = "http://schemas.openxmlformats.org"


def run(text, style=""):
    return f'<r><rPr>{style}</rPr><t xml:space="preserve">{text}</t></r>'


BOX = f"<txbxContent><p>{run('Boxed.')}</p></txbxContent>"


@pytest.mark.parametrize(
    ("paragraph", "text"),
    [
        (
            f"{run('A ')}<del>{run('red ')}</del><ins>{run('blue ')}</ins><hyperlink>{run('cup.')}</hyperlink>",
            "A blue cup.",
        ),
        (f"<moveFrom>{run('Old.')}</moveFrom><moveTo>{run('New.')}</moveTo>", "New."),
        (run("No.", "<vanish/>") + run("Yes.", '<vanish w:val="0"/>'), "Yes."),
        (f"<r><ruby><rt>{run('かさ')}</rt><rubyBase>{run('傘')}</rubyBase></ruby></r>{run('だ。')}", "傘だ。"),
        (
            "<pPr><tabs><tab/></tabs></pPr><r><t>a</t><tab/><t>b</t><noBreakHyphen/><t>c</t><br/><t>d</t></r>",
            "a b-c\nd",
        ),
        (f"{run('A ')}<r><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></r>{run('cup.')}", "A cup.\n\nBoxed."),
        (
            r"<r><instrText>EQ \o\ad(\s\up 9(か</instrText></r><r><instrText>さ),傘)</instrText></r>" + run("だ。"),
            "傘だ。",
        ),
        ("<r><instrText>PAGE</instrText></r>" + run("One."), "One."),
        (f'<hyperlink w:anchor="_Toc1">{run("One 3")}</hyperlink>', ""),
        (f'<pPr><pStyle w:val="SourceCode"/></pPr>{run("x = 1")}', ""),
    ],
)
def test_a_word_file_reads_as_it_shows(tmp_path, paragraph, text):
    document, space = docx.Document(), f"{OFFICE}/wordprocessingml/2006/main"
    document.element.body.insert(0, parse_xml(f'<p xmlns="{space}" xmlns:w="{space}">{paragraph}</p>'))
    document.sections[0].header.paragraphs[0].text = "Header"
    document.save(tmp_path / "a.docx")
    assert read_text(tmp_path / "a.docx") == text


def workbook(*sheets, hidden=None):
    """Each sheet maps cells to numbers or to the inside of a string."""
    files, entries, links = {"[Content_Types].xml": "<Types/>"}, "", ""
    for at, cells in enumerate(sheets):
        entries += f'<sheet name="S{at}" r:id="r{at}" state="{"hidden" if at == hidden else "visible"}"/>'
        links += f'<Relationship Id="r{at}" Target="worksheets/{at}.xml" Type="{OFFICE}/officeDocument/2006/relationships/worksheet"/>'  # noqa: E501
        rows = "".join(f'<row r="{name.lstrip("ABCDFX")}">{cell(name, value)}</row>' for name, value in cells.items())
        files[f"xl/worksheets/{at}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    main = f'<Relationship Id="r" Target="xl/workbook.xml" Type="{OFFICE}/officeDocument/2006/relationships/officeDocument"/>'  # noqa: E501
    return files | {
        "_rels/.rels": f"<Relationships>{main}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}/officeDocument/2006/relationships"><sheets>{entries}</sheets></workbook>',  # noqa: E501
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }


def cell(name, value):
    if isinstance(value, int):
        return f'<c r="{name}"><v>{value}</v></c>'
    return f'<c r="{name}" t="inlineStr"><is>{value if "<" in value else f"<t>{value}</t>"}</is></c>'


POSTS = {
    "B2": "author",
    "C2": "text",
    "B3": 7,
    "C3": "<t>雨だ。</t><rPh><t>アメ</t></rPh>",
    "B5": "bo",
    "C5": "Hi there.",
}


def test_each_visible_sheet_is_a_table(learned):
    book = workbook({}, {"A1": 1, "B1": 2, "A2": 3, "B2": 4}, POSTS, {"A1": "text", "A2": "Not shown."}, hidden=3)
    assert learned("a.xlsx", book) == ["雨だ。", "Hi there."]
    assert learned("a.xlsx", book, author="7") == ["雨だ。"]
    assert learned("a.xlsx", book, keep_private=True)[-1] == "Not shown."


def test_a_cover_sheet_is_passed_over_and_reported(learned):
    summary = Summary()
    book = workbook({"A1": "Exported from the shop on Monday."}, POSTS)
    assert learned("a.xlsx", book, summary=summary) == ["雨だ。", "Hi there."]
    assert "sheet S0" in summary.skipped[0]


def test_sheets_without_a_header(learned):
    book = workbook({"A1": 1, "B1": 2, "A2": 3, "B2": 4}, {"A1": "It rained all day.", "A2": "We stayed at home."})
    assert learned("a.xlsx", book) == ["It rained all day.", "We stayed at home."]


def test_a_field_that_no_sheet_has(learned):
    with pytest.raises(InputError, match="body"):
        learned("a.xlsx", workbook(POSTS), field="body")


def test_a_stray_cell_does_not_take_all_memory(learned):
    with pytest.raises(InputError, match="stray cells"):
        learned("a.xlsx", workbook(POSTS | {"XFD1048576": 1}))
