"""Draw a lesson's tasks, from the graph that Snakemake works out."""

import hashlib
import re
import subprocess
from functools import cache

STYLE = """
    rankdir=LR; pad=0.15; nodesep=0.15; ranksep=0.55
    node [shape=box style="rounded,filled" fillcolor="#e0f2f1" color="#00695c"]
    node [fontname="Helvetica" fontsize=11]
    edge [color="#607d8b" arrowsize=0.7]
"""


def task_graph(folder):
    """In Graphviz's language, with the tasks in an order that does not depend on the run."""
    dag = subprocess.run(
        ["snakemake", "--dag"], cwd=folder, capture_output=True, text=True, check=True
    ).stdout
    labels = dict(re.findall(r'(\d+)\[label = "(?!all")(.*?)"', dag))
    edges = [edge for edge in re.findall(r"(\d+) -> (\d+)", dag) if edge[1] in labels]

    @cache
    def ancestry(job):
        return (sorted(ancestry(start) for start, end in edges if end == job), labels[job])

    number = {job: n for n, job in enumerate(sorted(labels, key=ancestry))}
    lines = [f'{n} [label="{labels[job]}"]' for job, n in number.items()]
    lines += [
        f"{start} -> {end}" for start, end in sorted((number[a], number[b]) for a, b in edges)
    ]
    return "digraph tasks {" + STYLE + "\n".join(lines) + "}"


def picture(graph, file):
    """FILE's text if it shows GRAPH already, since each Graphviz places things a little apart."""
    stamp = f"<!-- graph {hashlib.sha256(graph.encode()).hexdigest()[:16]} -->\n"
    if file.exists() and (old := file.read_text()).endswith(stamp):
        return old
    return subprocess.check_output(["dot", "-Tsvg"], input=graph, text=True) + stamp
