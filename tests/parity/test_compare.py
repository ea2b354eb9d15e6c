import argparse
import gzip
import json
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from counters.makers import SAM_HEADER, alignment, bam, bcf, fastq, samtools, vcf, write
from twinflow.parity import assert_same, cli, leftovers
from twinflow.parity.folders import compare

TABLE = "id\tcode\tshare\ns1\t007\t0.25\ns2\tNA\t0.123456789012\ns3\t12\t0.75\n"


def reordered(table):
    header, *rows = table.splitlines(keepends=True)
    return header + "".join(reversed(rows))


@pytest.fixture
def run(tmp_path, capsys):
    """Write two folders, each from a text or from {name: text}, and run the command on them."""

    def run(a, b, rules=None, *options):
        for side, files in (("a", a), ("b", b)):
            (tmp_path / side).mkdir(exist_ok=True)
            for name, content in (files if isinstance(files, dict) else {"file": files}).items():
                write(tmp_path / side / name, content)
        if rules:
            text = rules if rules.startswith("[") else f"[[rule]]\nfiles = '*'\n{rules}"
            options += ("--rules", write(tmp_path / "rules.toml", text))
        parser = argparse.ArgumentParser()
        cli.add_arguments(parser)
        status = cli.run(parser.parse_args([str(tmp_path / "a"), str(tmp_path / "b"), *options]))
        return status, "".join(capsys.readouterr())

    return run


READS = fastq(f"r{number}" for number in range(1, 7))
CALLS = vcf([(1, "C", "0/1"), (2, "G", "1/1")], ["ann"])
DIFFERENCES = {
    "leading zeros": (
        TABLE,
        TABLE.replace("007", "7"),
        "row 1, column code: A has '007', B has '7'",
    ),
    "NA and blank": (TABLE, TABLE.replace("NA", ""), "row 2, column code: A has 'NA', B has ''"),
    "last digit": (TABLE, TABLE.replace("012", "013"), "only last digits differ: 1 of 3 rows"),
    "row order": (TABLE, reordered(TABLE), "only row order differs"),
    "order and digits": (TABLE, reordered(TABLE).replace("012", "013"), "only row order and last"),
    "order and a value": (
        TABLE,
        reordered(TABLE).replace("\t12", "\t13"),
        "row 3 (in B, 1), column code",
    ),
    "a lost row": (
        TABLE,
        TABLE.replace("s1\t007\t0.25\n", ""),
        "1 of 3 rows differs (A has 3, B has 2)",
    ),
    "a repeated row": (
        TABLE,
        TABLE + "s3\t12\t0.75\n",
        "no match for row 4 of B: 's3 | 12 | 0.75'",
    ),
    "a column's name": (TABLE, TABLE.replace("share", "part"), "the header differs"),
    "swapped cells": ("x\ty\na\tb\n", "x\ty\nb\ta\n", "the same values, but in other columns"),
    "quoted csv": ('id,note\n1,"a, b"\n', 'id,note\n1,"a, c"\n', "column note: A has 'a, b'"),
    "line ends": ("one\n", "one\r\n", r"B has 'one\r'"),
    "last newline": ("one\n", "one", r"A has 'one\n', B has 'one'"),
    "byte order mark": ("one\n", "\ufeffone\n", r"\ufeff"),
    "a base": (READS, READS.replace("r3\nA", "r3\nT"), "record 3 (@r3), its line 2"),
    "a lost read": (READS, READS.replace(fastq(["r2"]), ""), "1 of 6 records differs"),
    "a genotype": (CALLS, CALLS.replace("1/1", "0/1"), "record 2 (chr1:2), column ann"),
    "a genome's name": (
        vcf([], header="##reference=hg19\n"),
        vcf([], header="##reference=hg38\n"),
        "header",
    ),
    "a JSON value": (
        '{"a": [1, {"b": 2}]}',
        '{"a": [1, {"b": "2"}]}',
        'key a.1.b: A has 2, B has "2"',
    ),
    "JSON layout": ('{"a": 1}', '{"a":1}', "line 1"),
    "a byte": (b"\0\1\2\3", b"\0\1\2\4", "from byte 4"),
    "an emptied file": (TABLE, "", "A has 3, B has 0"),
    "a cut-off gzip": (
        gzip.compress(READS.encode()),
        gzip.compress(READS.encode())[:-9],
        "B is damaged",
    ),
    "one side": ({"x": "1", "deep/y": "2"}, {"x": "1"}, "deep/y: only in A"),
    "a hidden file": ({"x": "1"}, {"x": "1", ".y": ""}, ".y: only in B"),
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_a_planted_difference_is_caught_and_explained(run, name):
    a, b, explanation = DIFFERENCES[name]
    status, output = run(a, b)
    assert status == 1
    assert explanation in output


CONTENTS = [TABLE, READS, CALLS, SAM_HEADER + alignment("r", 0), ">a\nAC\nGT\n>b\nTT\n"]
CONTENTS += ['{"a": [1.0, null], "b": {}}\n', 'id,note\n1,"a\nb"\n', "Some, prose.\n\n", "\0\1\2"]


@settings(
    derandomize=True, max_examples=600, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    content=st.sampled_from(CONTENTS),
    name=st.sampled_from(["file", "file.gz"]),
    new=st.binary(max_size=1) | st.sampled_from([bytes([byte]) for byte in b'0 \t\r\n#@"']),
    removed=st.integers(0, 1),
    data=st.data(),
)
def test_any_single_change_is_caught(tmp_path, content, name, new, removed, data):
    old = content.encode()
    at = data.draw(st.integers(0, len(old)))
    changed = old[:at] + new + old[at + removed :]
    verdict = compare(
        write(tmp_path / "a" / name, old), write(tmp_path / "b" / name, changed)
    ).verdict
    assert verdict == ("same" if changed == old else "different")


def test_gzip_level_and_time_are_looked_through(run):
    data = READS.encode()
    status, output = run(gzip.compress(data, 1, mtime=1), gzip.compress(data, 9, mtime=2))
    assert status == 0
    assert "Looked through compression" in output


def test_a_variant_files_record_of_how_it_was_made_is_looked_through(run, tmp_path):
    made = (
        "##fileDate=2024010{0}\n##reference=file:///run{0}/g.fa\n##bcftools_callCommand=call {0}\n"
    )
    a, b = (vcf([(1, "C")], header=made.format(run)) for run in (1, 2))
    assert run(a, b)[0] == 0
    for side in "ab":
        bcf(tmp_path / side / "calls.bcf", str(tmp_path / side / "file"))
    status, output = run(a, b)
    assert status == 0
    assert "2 files  Looked through command lines, dates and paths" in output


@pytest.mark.parametrize(
    ("header", "change", "expected"),
    [
        ("", {}, "SAME"),
        ("", {"quality": 59}, "record 2 (r2), column MAPQ: A has '60', B has '59'"),
        ("", {"tags": "\tde:f:0.12345679"}, "a float's last bits"),
        ("@RG\tID:other\n", {}, "the header differs"),
    ],
)
def test_a_bam_is_compared_in_all_but_its_command_lines(run, tmp_path, header, change, expected):
    tags = {"tags": "\tde:f:0.12345671"}
    bam(tmp_path / "a" / "x.bam", alignment("r1", 0) + alignment("r2", 0, **tags))
    body = alignment("r1", 0) + alignment("r2", 0, **tags | change)
    bam(tmp_path / "b" / "x.bam", body, SAM_HEADER + header)
    status, output = run({}, {})
    assert expected in output
    assert status == (expected != "SAME")


def test_a_cram_is_compared_where_its_reference_is_at_hand(run, tmp_path):
    reference = write(tmp_path / "ref" / "genome.fa", ">chr1\n" + "ACGT" * 25_000 + "\n")
    for side in "ab":
        (tmp_path / side).mkdir()
        source = bam(tmp_path / "x.bam", alignment("r1", 0))
        samtools("view", "-C", "-T", reference, "-o", tmp_path / side / "x.cram", source)
    assert run({}, {})[0] == 0
    (tmp_path / "ref").rename(tmp_path / "gone")
    status, output = run({}, {})
    assert status == 2
    assert "needs its reference" in output


ALLOWED = {
    "tolerance": (TABLE, TABLE.replace("012", "013"), "tolerance = 1e-9", "within 1e-09 relative"),
    "near zero": ("x = 0\n", "x = 1e-17\n", "absolute_tolerance = 1e-12", "within 1e-12 absolute"),
    "order": (TABLE, reordered(TABLE), "any_order = true", "Allowed any order"),
    "both": (
        TABLE,
        reordered(TABLE).replace("012", "013"),
        "any_order = true\ntolerance = 1e-9",
        "Tolerated",
    ),
    "read order": (fastq("ab"), fastq("ba"), "any_order = true", "Allowed any order"),
    "lines": ("Time: 1\nok\n", "ok\nTime: 2\n", "ignore_lines = '^Time'", "lines that match ^Time"),
    "key": (
        '{"run": {"t": 1}, "n": 2}',
        '{"run": [], "n": 2}',
        "ignore_keys = ['run']",
        "JSON key run",
    ),
    "deep key": (
        '{"s": [{"t": 1, "n": 2}]}',
        '{"s": [{"n": 2}]}',
        "ignore_keys = 's.*.t'",
        "JSON key s.*.t",
    ),
    "folder": (
        {"x": "1", "a/logs/y": "1"},
        {"x": "1"},
        "[[rule]]\nfiles = 'logs/'\nignore = true\nwhy = 'times'",
        "Ignored logs/ (times): a/logs/y",
    ),
    "rename": (
        {"nf/s1.txt": "1"},
        {"s1/out.txt": "1"},
        "[[rename]]\nfrom = 'nf/(.*).txt'\nto = '\\1/out.txt'",
        "Renamed: s1/out.txt",
    ),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_a_rule_allows_a_difference_and_the_summary_says_so(run, name):
    a, b, rules, notice = ALLOWED[name]
    assert run(a, b)[0] == 1
    status, output = run(a, b, rules)
    assert status == 0
    assert notice in output


STILL_DIFFERENT = {
    "beyond the tolerance": (TABLE, TABLE.replace("0.25", "0.2501"), "tolerance = 1e-9"),
    "a name that looks like a number": (TABLE, TABLE.replace("007", "7"), "tolerance = 0.1"),
    "a number within a name": ("s1000\n", "s1001\n", "tolerance = 0.1"),
    "a position": (vcf([(1000, "C")]), vcf([(1001, "C")]), "tolerance = 0.1"),
    "order under a tolerance": (TABLE, reordered(TABLE), "tolerance = 1e-9"),
    "how often a row stands": ("a\na\nb\n", "a\nb\nb\n", "any_order = true"),
    "a moved header": ("id\tn\na\t1\n", "a\t1\nid\tn\n", "any_order = true"),
    "swapped sequences": (">a\nAA\n>b\nCC\n", ">a\nCC\n>b\nAA\n", "any_order = true"),
    "bases below an ignored title": (">a\nAA\n", ">b\nCC\n", "ignore_lines = '^>'"),
    "the same key deeper down": ('{"x": {"run": 1}}', '{"x": {"run": 2}}', "ignore_keys = 'run'"),
    "a repeated key": ('{"run": 1, "n": 1, "n": 2}', '{"run": 1, "n": 2}', "ignore_keys = 'run'"),
    "another folder": ({"x/a/b": "1"}, {"x/a/b": "2"}, "[[rule]]\nfiles = 'a/*'\nignore = true"),
}


@pytest.mark.parametrize("name", STILL_DIFFERENT)
def test_a_rule_allows_no_more_than_it_says(run, name):
    assert run(*STILL_DIFFERENT[name])[0] == 1


NO_ANSWER = {
    "both folders are empty": ({}, {}, None),
    "nothing to compare": ("1", "2", "ignore = true"),
    "leave nothing": ("1\n", "2\n", "ignore_lines = '.'"),
    "'tolerence' was unexpected": ("1", "1", "tolerence = 0.1"),
    "rule 1 tolerance": ("1", "1", "tolerance = '0.1'"),
    "not a valid regular expression": ("1", "1", "ignore_lines = '('"),
    "line 3": ("1", "1", "ignore = yes"),
    "to one path": ({"x1": "", "x2": ""}, {"x": ""}, "[[rename]]\nfrom = '[12]'\nto = ''"),
}


@pytest.mark.parametrize("reason", NO_ANSWER)
def test_no_answer_is_exit_2(run, reason):
    status, output = run(*NO_ANSWER[reason])
    assert status == 2
    assert reason in output


def test_links_are_followed_and_a_broken_one_is_no_pass(run, tmp_path):
    assert run({}, {"out/x": "1"})[0] == 1
    write(tmp_path / "work" / "x", "1")
    (tmp_path / "a" / "out").symlink_to(tmp_path / "work")
    assert run({}, {})[0] == 0
    for side in "ab":
        (tmp_path / side / "broken").symlink_to("gone")
    assert run({}, {})[0] == 2


def test_records_that_do_not_fit_in_memory_give_the_same_answer(run, monkeypatch):
    monkeypatch.setattr(leftovers, "BYTES_IN_MEMORY", 2000)
    table = "id\tshare\n" + "".join(f"s{row}\t{row / 7}\n" for row in range(500))
    assert run(table, reordered(table), "any_order = true")[0] == 0
    assert "1 of 500 rows differs" in run(table, reordered(table).replace("s77\t", "s7\t"))[1]


def test_the_first_difference_is_named_however_many_follow(run):
    names = [f"r{number}" for number in range(1, 12_001)]
    output = run(fastq(names), fastq(names[:4] + names[4::2][1:]))[1]
    assert "5,999 of 12,000 records differ" in output
    assert "no match for record 5 of A: '@r5 |" in output


def test_pairs_named_the_other_way_fail_under_any_tolerance(run):
    a = "one\tother\tjsd\na\ta\t0.0\na\tb\t0.1000000000001\nb\tc\t0.2000000000001\n"
    b = "one\tother\tjsd\nb\tc\t0.2000000000002\nb\ta\t0.1000000000002\na\ta\t0.0\n"
    status, output = run(a, b, "tolerance = 1e-9\nany_order = true")
    assert status == 1
    assert "1 of 3 rows differs" in output and "same values, but in other columns" in output


def test_the_trackers_tables_name_the_step_where_two_runs_part(run):
    def counts(*numbers):
        places = [(sample, step) for sample in ("s1", "s2") for step in ("input", "trim", "map")]
        rows = [
            f"{s}\t{step}\t{n}\tfragments\t{n}\tdata\n"
            for (s, step), n in zip(places, numbers, strict=True)
        ]
        return {
            "dropout/counts_long.tsv": "sample\tstep\tcount\tunit\trecords\tstate\n" + "".join(rows)
        }

    output = run(counts(9, 8, 7, 9, 8, 7), counts(9, 8, 6, 9, 5, 4))[1]
    assert "first part at trim, in 1 sample" in output
    assert "s2: A has 8 fragments, B has 5 fragments" in output


def test_reports_for_machines_agree_and_keep_names_as_text(run, tmp_path):
    name = "<b>\x1b[31m```"
    options = [f"--{kind}={tmp_path / kind}" for kind in ("json", "junit", "markdown")]
    status, output = run({name: "1", "ok": "1"}, {name: "2", "ok": "1"}, None, *options)
    assert status == 1 and "\x1b" not in output

    document = json.loads((tmp_path / "json").read_text())
    assert document["verdict"] == "different"
    assert {file["path"]: file["verdict"] for file in document["files"]} == {
        name: "different",
        "ok": "same",
    }

    suite = ElementTree.parse(tmp_path / "junit").getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert "A has '1', B has '2'" in suite.find("testcase/failure").text

    before, block, after = (tmp_path / "markdown").read_text().split("````")
    assert "<b>" in block and "<b>" not in before + after


def test_assert_same_fails_with_the_explanation(tmp_path):
    write(tmp_path / "a" / "t.tsv", TABLE)
    write(tmp_path / "b" / "t.tsv", TABLE.replace("012", "013"))
    with pytest.raises(AssertionError, match="row 2, column share"):
        assert_same(tmp_path / "a", tmp_path / "b")
    rules = write(tmp_path / "rules.toml", "[[rule]]\nfiles = '*.tsv'\ntolerance = 1e-9")
    assert_same(tmp_path / "a", tmp_path / "b", rules)
    with pytest.raises(AssertionError, match="no such file or folder"):
        assert_same(tmp_path / "a", tmp_path / "absent")
