"""What is refused before any work starts, in the same words by both engines."""

import json

import pytest

from engines import ENGINES, PROJECT, TINY_BOOKS, run, run_both, write_books
from twinflow.errors import UserError
from twinflow.plan.build import make_plan


def test_both_engines_report_every_problem_at_once(tmp_path, cohort):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("sample,fastq_1,fastq_2\nmy sample,é_1.fq,\n")
    given = {"samplesheet": sheet, "trimqq": 5, "minlen": "long", "books": tmp_path / "none"}
    with pytest.raises(UserError) as refusal:
        make_plan(PROJECT, {name: str(value) for name, value in given.items()}, str(tmp_path))
    for words in [
        "trimqq: no such parameter; did you mean trimq?",
        "minlen: 'long' is not of type 'integer'",
        "holds no <genre>/<title>.txt",
        "row 2, column sample: 'my sample' is not a usable id",
        "row 2, column fastq_1: no such file",
    ]:
        assert words in str(refusal.value)

    for result in run_both(tmp_path, check=False, **given).values():
        assert result.status != 0
        assert str(refusal.value) in result.screen
        assert "Traceback" not in result.screen
        assert (
            not list(result.folder.rglob(".command.sh")) and not (result.results / "books").exists()
        )


@pytest.mark.parametrize("engine", ENGINES)
def test_help_lists_every_parameter_and_writes_no_results(tmp_path, engine):
    asked = {"flags": ["--help"]} if engine == "nextflow" else {"help": "true"}
    result = run(engine, tmp_path, **asked)
    for name in json.loads((PROJECT / "params.schema.json").read_text())["properties"]:
        assert f"\n  {name} " in result.screen
    assert not result.results.exists()


@pytest.mark.parametrize(
    ("engine", "flag"),
    [("nextflow", "-preview"), ("snakemake", "--dry-run"), ("snakemake", "--touch")],
)
def test_looking_without_running_removes_no_result(tmp_path, engine, flag):
    books = write_books(tmp_path / "books", TINY_BOOKS)
    results = tmp_path / "out"
    (results / "books").mkdir(parents=True)
    (results / "pipeline_info").mkdir()
    (results / "books/grouped_jsd.txt").write_text("an earlier result")
    (results / "pipeline_info/books_results.txt").write_text("grouped_jsd.txt\n")
    run(engine, tmp_path, flags=[flag], pipeline="books", books=books, outdir="out")
    assert (results / "books/grouped_jsd.txt").read_text() == "an earlier result"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"outdir": "my results"}, "may hold only"),
        ({"outdir": "a$(id)"}, "may hold only"),
        ({"outdir": "."}, "holds the folder that you are in"),
        ({"outdir": "books/a/one.txt/x"}, "is not a folder"),
        ({"outdir": 7}, "write ./ before"),
        ({"pipeline": "book"}, "did you mean books?"),
        ({"block_size": "0"}, "less than the minimum of 1"),
        ({"trimq": 2.5}, "is not of type 'integer'"),
        ({"trimq": True}, "is not of type 'integer'"),
        ({"multiqc": "maybe"}, "is not of type 'boolean'"),
        ({"pipeline": "reads", "adapter_k": 10}, "adapter_mink: 11 is more than adapter_k"),
        ({"pipeline": "reads", "reference": "books/a/one.txt"}, "is not FASTA"),
    ],
)
def test_a_bad_parameter_is_refused(tmp_path, monkeypatch, given, message):
    monkeypatch.chdir(tmp_path)
    write_books(tmp_path / "books", TINY_BOOKS)
    with pytest.raises(UserError) as refusal:
        make_plan(PROJECT, {"pipeline": "books", "books": "books"} | given)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("books", "message"),
    [
        ({"a/=1+1": ""}, "rename 'a/=1+1'"),
        ({"a/{x}": ""}, "rename 'a/{x}'"),
        ({f"a/{number}": "" for number in range(3001)}, "past the limit of 3,000"),
        ({f"a/{number}": "" for number in range(201)}, "20,301 tasks, past the limit"),
    ],
    ids=["formula", "braces", "books", "tasks"],
)
def test_a_corpus_that_cannot_be_handled_is_refused(tmp_path, books, message):
    given = {"pipeline": "books", "books": str(write_books(tmp_path, books)), "block_size": 1}
    with pytest.raises(UserError) as refusal:
        make_plan(PROJECT, given, str(tmp_path))
    assert message in str(refusal.value)


def test_a_cut_off_reference_is_refused(tmp_path, cohort):
    (tmp_path / "cut.fa.gz").write_bytes((cohort / "lambda.fa.gz").read_bytes()[:9000])
    with pytest.raises(UserError, match="reference: .*cut.fa.gz is cut off"):
        make_plan(PROJECT, {"reference": str(tmp_path / "cut.fa.gz")}, str(tmp_path))


def test_a_single_genre_is_announced(tmp_path):
    books = write_books(tmp_path / "books", {"a/one": "x", "a/two": "y"})
    plan = make_plan(PROJECT, {"pipeline": "books", "books": str(books)}, str(tmp_path))
    assert "There is one genre" in plan["banner"]
