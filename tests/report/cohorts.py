"""Records of made-up runs."""

import random

from twinflow.dropout.analysis.tables import Results

PARENTS = {"input": None, "trim": "input", "filter": "trim", "map": "filter", "merge": "trim"}
HOSTILE = [
    "<script>window.ran=1</script>",
    "</script><img src=x onerror=window.ran=1>",
    "=1+1",
    "../x",
    "#1",
    "007",
    "a\"b'c&amp;{{7*7}}",
]


def record(sample, counts, parents=PARENTS):
    """`counts` has a number or a state for each step that ran."""
    steps = [
        {
            "step": step,
            "parents": [parents[step]] if parents[step] else [],
            "state": count if isinstance(count, str) else "data" if count else "empty",
            "count": None if isinstance(count, str) else count,
            "unit": "fragments",
            "records": None if isinstance(count, str) else 2 * count,
            "role": "sequence",
            "columns": [],
            "lanes": {},
            "cleaned_up": False,
        }
        for step, count in zip(parents, counts, strict=False)
    ]
    return {
        "schema_version": 1,
        "sample": sample,
        "cut_off": False,
        "trace_only": False,
        "steps": steps,
        "run": {"engine": "nextflow", "tracker": "0", "steps": {}},
    }


def eight():
    return Results(
        [
            record("s1", [1000, 980, 950, 900, 610]),
            record("s2", [2000, 1990, 1900, 1850, 1300]),
            record("s10", [1500, 1400, 1390, 1200, 900]),
            record("empty_well", [0, 0, 0, 0, 0]),
            record("dimer", [1000, 0, 0, 0, 0]),
            record("wrong_genome", [1000, 990, 967, 0, 600]),
            record("weak", [1000, 990, 200, 190, 640]),
            record("crashed", [1000, 990, 960, "failed", 620]),
        ]
    )


def named(lost, kept=("a", "b", "c", "d", "e")):
    records = [record(name, [100, 0, 0, 0, 0]) for name in lost]
    return Results(records + [record(name, [100, 99, 98, 97, 70]) for name in kept])


def large(samples, steps):
    """A chain of steps, with a few samples in every kind of trouble."""
    chance = random.Random(1)
    names = ["input", *(f"step_{number}" for number in range(1, steps))]
    parents = dict(zip(names, [None, *names], strict=False))
    records = []
    for number in range(samples):
        counts = [chance.randrange(500_000, 2_000_000)]
        for _ in range(1, steps):
            fate = chance.random() * steps
            if fate < 0.006 and counts[-1]:
                counts.append("failed")
                break
            share = 0 if fate < 0.03 else 0.3 if fate < 0.05 else 1 - chance.random() * 0.6 / steps
            counts.append(int(counts[-1] * share))
        records.append(record(f"sample_{number}", counts, parents))
    return Results(records)
