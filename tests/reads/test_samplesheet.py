import pytest

from twinflow.reads import samplesheet

CLEAN = "sample,fastq_1,fastq_2\n007,a 1.fq,a 2.fq\nNA,b.fq,\n007,c1.fq,c2.fq\n"


@pytest.fixture
def read(tmp_path):
    for name in ["a 1.fq", "a 2.fq", "b.fq", "c1.fq", "c2.fq"]:
        (tmp_path / name).write_text("@r\nA\n+\nI\n")

    def read(text, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        problems = []
        samples = samplesheet.read_samplesheet(tmp_path / "sheet.csv", problems)
        names = {key: [[f.name for f in lane] for lane in lanes] for key, lanes in samples.items()}
        return problems or names

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("sample,fastq_1,fastq_2", '"Sample","FASTQ 1","Fastq-2"'),
        "Run 7, March;;\n\n" + CLEAN.replace(",", ";").replace("\n", "\n;;\n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", ",a note,\n"),
        CLEAN.replace("b.fq,", "b.fq") + "# left out,x.fq,y.fq",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == {"007": [["a 1.fq", "a 2.fq"], ["c1.fq", "c2.fq"]], "NA": [["b.fq"]]}


def test_every_problem_is_reported_by_row_and_column(read):
    rows = ["title", "sample,fastq_1,fastq_2", "ok,b.fq,gone.fq", "", "a/b,./b.fq,sheet.csv"]
    problems = read("\n".join([*rows, "OK,,c1.fq", "dropout,a 1.fq", "ok,c2.fq"]))
    expected = [
        ("row 3, column fastq_2", "no such file"),
        ("row 5, column sample", "'a/b' is not a usable id"),
        ("row 5, column fastq_1", "is also in row 3, column fastq_1"),
        ("row 5, column fastq_2", "is not FASTQ"),
        ("row 6, column sample", "differ only in case"),
        ("row 6, column fastq_1", "empty"),
        ("row 7, column sample", "name of one of the results"),
        ("row 8, column fastq_2", "both paired and single-end"),
    ]
    for problem, (where, what) in zip(problems, expected, strict=True):
        assert where in problem and what in problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row names the columns"),
        ("sample,fastq_1\n", "has 0 rows"),
        ("sample,fastq_1,R2\ns,c1.fq,c2.fq\n", "should it be fastq_2?"),
        ("sample,fastq_1\ns,c1.fq,c2.fq\n", "row 2 has more cells than the header"),
        ("sample,fastq_1,Fastq 1\ns,c1.fq,c2.fq\n", "two columns are named fastq_1"),
        ("sample,fastq_1\n" + "s,b.fq\n" * 20_001, "it needs 1 to 20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_an_ambiguous_sheet_is_refused_with_the_reason(read, text, message):
    (problem,) = read(text)
    assert message in problem


def test_another_encoding_is_refused_with_the_fix(read):
    assert "CSV UTF-8" in read(CLEAN, encoding="utf-16")[0]
