"""Find the sample ids in a trace whose tags are all there is to go by."""

import re
from collections import Counter, defaultdict

from twinflow.dropout.lineage.naming import common_part, varying_part
from twinflow.dropout.model import Task
from twinflow.dropout.names import Ids, common_end, common_start

READ_FILE = re.compile(r"([._]R?[12](_001)?)?\.(f(ast)?q|bam|cram|sam)(\.gz)?$")
NO_SAMPLE = re.compile(
    r"(?i)\.(fa|fna|faa|fasta|gtf|gff3?|bed|vcf|csv|tsv|txt|dict|tar|zip|interval_list|sizes)"
    r"(\.gz)?$|^chr(\d+|[xym]|mt)([_:-]|$)|^(genome|transcriptome|ref|reference|index|all)(\W|$)"
    r"|^(fw|rv|fwd|rev|forward|reverse|r1|r2)$|[_ ]vs[_ ]"
)
SMALL_WORDS = ("on", "of", "for", "to", "in", "the", "and", "with", "from", "sample", "reads")
LANE = re.compile(r"(?i)[\W_](l|t|lane|run|chunk|part|unit)\d+$")  # _R1 may be a replicate


def ids_from_tags(tasks: list[Task]) -> set[str]:
    tags: dict[str, set[str]] = defaultdict(set)
    for task in sorted(tasks, key=lambda task: task.submitted):
        if task.tag:
            tags[task.step].add(task.tag)
    candidates = [ids for step in tags.values() if (ids := _without_constant_words(step))]
    families = _families(candidates)
    several = [family for family in families if len(family[0]) > 1]
    ids, steps = max(several, key=lambda family: family[1], default=(set(), 0))

    # One id that heads far more steps is a run of one sample, unless it only groups the others.
    only = _only_id(tasks)
    its_steps = sum(any(Ids([only]).named_in(tag) for tag in step) for step in tags.values())
    if steps < 2:
        ids = _inside_longer_tags(list(tags.values())) or ids
        steps = sum(len(step) == len(ids) for step in tags.values())
    if only and its_steps > 2 * steps and not _contain(ids, {only}):
        return {only}
    merged = (other for other, _ in families if ids and _are_lanes_of(ids, other))
    return next(merged, ids)


def telling_words(task: Task) -> str:
    """A tag without the words that only say what the step does."""
    own = task.step.rpartition(":")[2].lower()
    return " ".join(w for w in task.tag.split() if w.lower() not in (own, *SMALL_WORDS))


def _only_id(tasks: list[Task]) -> str:
    labels = {(task.step, telling_words(task)) for task in tasks if not NO_SAMPLE.search(task.tag)}
    tags = [tag for _, tag in labels]
    only = common_part(tags)
    # A word of a sentence is no id unless it comes again.
    comes_again = sum(only in tag for tag in tags) > 1 or only in tags
    return only if comes_again else ""


def _without_constant_words(tags: set[str]) -> set[str]:
    """`Mapping gut to the genome` and `Mapping lung to the genome` name gut and lung."""
    words = [tag.split(" ") for tag in tags]
    if len(words) == 1:
        ids = tags if len(words[0]) == 1 else set()
    else:
        start = len(common_start(words))
        words = [rest[start:] for rest in words]
        end = len(common_end(words))
        ids = {" ".join(rest[: len(rest) - end]) for rest in words}
    return {READ_FILE.sub("", name) for name in ids if name and not NO_SAMPLE.search(name)}


def _families(candidates: list[set[str]]) -> list[tuple[set[str], int]]:
    """The sets of ids that steps go over, though some may be lost, with the number of steps."""
    families: list[tuple[set[str], list[set[str]]]] = []
    for ids in sorted(candidates, key=len, reverse=True):
        home = next((f for f in families if 2 * len(ids & f[0]) > len(ids)), None)
        if home:
            home[0].update(ids)
            home[1].append(ids)
        else:
            families.append((set(ids), [ids]))
    # Of two families that are as common, the one that the run began with wins.
    families.sort(key=lambda family: min(map(candidates.index, family[1])))
    return [(_without_lanes(ids), len(steps)) for ids, steps in families]


def _without_lanes(ids: set[str]) -> set[str]:
    """One process may tag a sample of one lane `A`, and others `B-L1` as well as `B`."""
    return {name for name in ids if not (LANE.search(name) and LANE.sub("", name) in ids)}


def _contain(longer: set[str], shorter: set[str]) -> bool:
    known = Ids(shorter)
    return bool(longer) and 2 * sum(bool(known.named_in(name)) for name in longer) > len(longer)


def _are_lanes_of(ids: set[str], merged: set[str]) -> bool:
    """Whether each id is one of `merged`, which appears bare elsewhere, and then a lane's name."""
    known = Ids(merged)
    found = {name: known.named_in(name) for name in ids}
    if ids == merged or not all(len(f) == 1 and name.startswith(f[0]) for name, f in found.items()):
        return False
    one_each = len({f[0] for f in found.values()}) == len(ids)
    return one_each or (len(merged) > 1 and all(n in merged or LANE.search(n) for n in ids))


def _inside_longer_tags(steps: list[set[str]]) -> set[str]:
    """No id stands alone twice: tags such as `gut-STAR-2.4` carry the tool's name too."""
    steps = [tags for tags in steps if len(tags) > 1 and not any(map(NO_SAMPLE.search, tags))]
    sizes = Counter(map(len, steps))
    size = max(sizes, key=lambda size: (sizes[size], size), default=0)
    if sizes[size] < 2:
        return set()
    return set(varying_part([sorted(tags) for tags in steps if len(tags) == size], are_tags=True))
