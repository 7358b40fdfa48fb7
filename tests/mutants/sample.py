"""A seeded sample of small changes to the source, made by Cosmic Ray's operators."""

import random
from dataclasses import dataclass

import parso
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes

PARTS = ["gmkit/hominid", "gmkit/dandanon", "gmkit/campaign", "gmkit/ui"]
KINDS = [plugins.get_operator(name) for name in sorted(plugins.operator_names())]
OPERATORS = [kind() for kind in KINDS if not kind.arguments() and kind.__name__ != "NoOp"]
CHANGEABLE = {"operator", "keyword", "number", "comp_op", "factor", "not_test", "test", "decorator"}
CHANGEABLE |= {"if_stmt", "while_stmt", "for_stmt", "assert_stmt", "except_clause"}
PUNCTUATION = {"(", ")", "[", "]", "{", "}", ",", ".", ":", "="}


@dataclass
class Mutant:
    file: str
    line: int
    sound: str
    source: str  # the whole file, changed

    def __str__(self):
        was, now = (text.splitlines()[self.line - 1].strip() for text in (self.sound, self.source))
        return f"{self.file}:{self.line}\n    - {was}\n    + {now}"


def is_annotation(node):
    """Whether the node is part of a type, which is mypy's to check."""
    while node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        node = node.parent
    return False


def changes_of(node):
    """Each is an operator, which of its changes to this node it is, and the line."""
    if node.type not in CHANGEABLE or getattr(node, "value", "") in PUNCTUATION or is_annotation(node):
        return []
    return [
        (operator, index, start[0])
        for operator in OPERATORS
        for index, (start, _) in enumerate(operator.mutation_positions(node))
    ]


def nodes_of(path):
    return list(ast_nodes(parso.parse(path.read_text(encoding="utf-8"))))


def shuffled(root, seed, parts):
    """Each place is as likely as any other, however many changes it allows, and is changed once."""
    paths = [path for path in sorted(root.glob("gmkit/**/*.py")) if any(part in path.as_posix() for part in parts)]
    places = [(path, number) for path in paths for number, node in enumerate(nodes_of(path)) if changes_of(node)]
    dice = random.Random(seed)
    print(f"{len(places)} places in {len(paths)} files", flush=True)
    for path, number in dice.sample(places, len(places)):
        node = nodes_of(path)[number]
        module, siblings = node.get_root_node(), node.parent.children
        place = next(index for index, each in enumerate(siblings) if each is node)
        operator, index, line = dice.choice(changes_of(node))
        changed = operator.mutate(node, index)
        siblings[place : place + 1] = [changed] if changed else []
        yield Mutant(path.relative_to(root).as_posix(), line, path.read_text(encoding="utf-8"), module.get_code())
