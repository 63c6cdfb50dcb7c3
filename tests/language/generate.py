"""Makes random programs that are legal, and whose values are finite at every t."""

from __future__ import annotations

import itertools
import random
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Callable

from program import COMPARISONS, Apply, Clause, Expression, File, For, Group, If, Instance, Item, Let, Shape

# There are few, so that they often hide one another. Some hide built-in names.
NAMES = ["a", "A", "b", "k", "n", "f", "x_1", "pi", "sin", "min"]
SHAPES = ["Sphere", "Include"]


class Sort(Enum):
    WHOLE = 1  # small, and the same at every t
    POSITIVE = 2
    ANY = 3


@dataclass
class Binding:
    sort: Sort
    arity: int = 0
    order: int = field(default_factory=itertools.count().__next__)  # of its making


# A name that has no binding is hidden, and using it might make a circle.
Names = dict[str, Binding | None]


def op(name: str, *operands: Expression) -> Apply:
    return Apply(name, list(operands))


class Expressions:
    """Makes expressions of the names that one place sees."""

    def __init__(self, chance: random.Random, names: Names) -> None:
        self.chance, self.names = chance, names

    def pick(self, *makers: Callable[[], Expression]) -> Expression:
        return self.chance.choice(makers)()

    def one_of(self, *expressions: Expression) -> Expression:
        return self.chance.choice(expressions)

    def builtin(self, name: str) -> str:
        return name.upper() if name in self.names or self.chance.random() < 0.1 else name

    def call(self, name: str, *operands: Expression) -> Expression:
        return op(self.builtin(name), *operands)

    def atom(self, sort: Sort, depth: int = 0) -> Expression:
        usable = [(name, b) for name, b in self.names.items() if b and sort in (b.sort, Sort.ANY)]
        if usable and self.chance.random() < 0.75:
            # The newest names are the innermost, whose values change most often.
            name, binding = max(self.chance.choices(usable, k=3), key=lambda pair: pair[1].order)
            if not binding.arity:
                return name
            if depth >= 0:
                return op(name, *(self.of(Sort.ANY, depth - 1) for _ in range(binding.arity)))
        if sort == Sort.WHOLE:
            return float(self.chance.randint(-2, 3))
        if sort == Sort.POSITIVE:
            return self.one_of(0.5, 1.0, 1.25, 2.0, 0.7, self.builtin("pi"))
        return self.one_of("t", "t", "t", "T", "tau", 0.0, 1.0, -1.5, 0.3)

    def of(self, sort: Sort, depth: int) -> Expression:
        if depth <= 0 or self.chance.random() < 0.25:
            return self.atom(sort, depth)
        maker = {Sort.WHOLE: self.whole, Sort.POSITIVE: self.positive, Sort.ANY: self.number}[sort]
        return maker(depth - 1)

    def whole(self, depth: int) -> Expression:
        a, b = self.of(Sort.WHOLE, depth), self.of(Sort.WHOLE, depth)
        return self.pick(
            lambda: op("-", a),
            lambda: op("%", op(self.chance.choice("+-* "), a, b), 3.0),
            lambda: op(self.chance.choice(COMPARISONS), a, b),
            lambda: self.call("if", a, b, 2.0),
        )

    def positive(self, depth: int) -> Expression:
        return self.pick(
            lambda: op("+", 1.5, self.call("sin", self.of(Sort.ANY, depth))),
            lambda: self.call("hypot", 1.0, self.call("fract", self.of(Sort.ANY, depth))),
            lambda: op("^", self.atom(Sort.POSITIVE), op("-", self.atom(Sort.WHOLE))),
        )

    def number(self, depth: int) -> Expression:
        def some() -> Expression:
            return self.of(Sort.ANY, depth)

        def divisor() -> Expression:
            return self.of(Sort.POSITIVE, depth)

        choose = self.chance.choice
        return self.pick(
            lambda: op(choose("+-* "), some(), some()),
            lambda: op(choose("+-"), some(), some()),
            lambda: op(choose("/%"), some(), divisor()),
            lambda: op(choose("--+!"), some()),
            lambda: op("^", some(), 2.0),
            lambda: self.product(depth),
            lambda: self.condition(depth),
            lambda: self.call("if", self.condition(depth), some(), some()),
            lambda: self.guarded_root(some()),
            lambda: self.call(choose(["sin", "abs", "floor", "fract"]), some()),
            lambda: self.call(choose(["min", "max", "hypot"]), some(), some()),
            lambda: self.call(choose(["rand", "noise"]), *(some() for _ in range(choose([1, 2, 3])))),
            lambda: self.curve(depth),
        )

    def product(self, depth: int) -> Expression:
        """Something like `1 / a(b + 1)^2`, which reads otherwise when a is a function."""
        name = self.atom(Sort.POSITIVE)
        left = self.pick(
            lambda: name,
            lambda: op(self.chance.choice("-!"), name),
            lambda: op(self.chance.choice("/%"), self.of(Sort.ANY, depth), name),
            lambda: op("^", 2.0, self.chance.choice([name, op("-", name)])),
        )
        right = op("+", self.of(Sort.ANY, depth), 1.0)
        return op(" ", left, self.chance.choice([right, op("^", right, 2.0)]))

    def condition(self, depth: int) -> Expression:
        a, b = self.of(Sort.ANY, depth), self.of(Sort.ANY, depth)
        return op(self.chance.choice([*COMPARISONS, "&&", "||"]), a, b)

    def guarded_root(self, a: Expression) -> Expression:
        """A square root that is not finite where it is not chosen."""
        root = self.call("sqrt", a)
        return self.pick(
            lambda: self.call("if", op("<", a, 0.0), 1.0, root),
            lambda: op("&&", op(">", a, 0.0), op("<", root, 2.0)),
            lambda: op("||", op("<", a, 0.0), op("<", root, 2.0)),
        )

    def curve(self, depth: int) -> Expression:
        operands = [self.of(Sort.ANY, depth)]
        shift = self.chance.choice([None, None, self.atom(Sort.POSITIVE)])
        for x in sorted(self.chance.sample([-3.0, -1.0, 0.0, 0.5, 2.0, 5.0, 9.0], self.chance.randint(1, 4))):
            operands += [op("+", shift, x) if shift else x, self.atom(Sort.ANY)]
        return self.call(self.chance.choice(["keys", "ease", "spline"]), *operands)

    def clauses(self) -> list[Clause]:
        def some(*counts: int) -> list[Expression]:
            return [self.of(Sort.ANY, 2) for _ in range(self.chance.choice(counts))]

        def fractions(count: int) -> list[Expression]:
            return [self.call("fract", value) for value in some(count)]

        def positive() -> Expression:
            return self.of(Sort.POSITIVE, 1)

        def lookat() -> list[Expression]:
            up: list[Expression] = [0.0, positive(), *some(1)] if self.chance.random() < 0.5 else []
            return [*fractions(3), op("+", 2.0, positive()), *some(2), *up]

        digits = "".join(self.chance.choices("0123456789abcdefABCDEF", k=self.chance.choice([3, 6])))
        colors: list[Clause] = [("color", some(3)), ("hsv", some(1) + fractions(2)), ("#", [digits])]
        likelihoods: list[tuple[float, Callable[[], Clause]]] = [
            (0.8, lambda: ("T", some(2, 3))),
            (0.3, lambda: ("S", [positive() for _ in range(self.chance.randint(1, 3))])),
            (0.3, lambda: ("R", some(1) + self.chance.choice([[], [positive(), *some(2)]]))),
            (0.1, lambda: ("lookat", lookat())),
            (0.3, lambda: self.chance.choice(colors)),
            (0.15, lambda: ("lod", [op("+", 2.0, *some(1))])),
            (0.2, lambda: ("opacity", self.chance.choice([some(1), fractions(1)]))),
            (0.35, lambda: ("time", [self.chance.choice([op("-", "t", *some(1)), *some(1)])])),
        ]
        clauses = [make() for likelihood, make in likelihoods if self.chance.random() < likelihood]
        self.chance.shuffle(clauses)
        return clauses


@dataclass
class Place:
    """Where a list stands."""

    names: Names
    ids: set[str]  # those that its group has used
    depth: int  # how many more lists may nest


class Generator:
    """Makes one file. The other files that it imports are made first."""

    names: Names  # of its top level
    file: File

    def __init__(self, chance: random.Random, name: str, imports: dict[str, Generator]) -> None:
        self.chance = chance
        self.children: dict[str, dict[str, Sort]] = {}  # each definition's parameters
        imported: Names = {}
        for alias, other in imports.items():
            imported |= {f"{alias}.{n}": b for n, b in other.names.items() if "." not in n}
            self.children |= {f"{alias}.{n}": other.children[n] for n in other.file.definitions}
            self.children[alias] = other.children[other.file.root]
        lets, self.names = self.lets(imported, chance.randint(2, 6))
        self.file = File(name, {alias: other.file for alias, other in imports.items()}, lets, {}, "top")
        self.define("ball", Shape("Sphere"), {})
        self.define("tile", Shape("Include"), {})
        self.define("tree", *self.recursive_group("tree"))
        for group in ["arm", "body", "top"]:
            self.define(group, *self.group(self.names, 2))

    def define(self, name: str, definition: Group | Shape, parameters: dict[str, Sort]) -> None:
        self.file.definitions[name] = definition
        self.children[name] = parameters

    def value(self, names: Names, sort: Sort) -> Expression:
        return Expressions(self.chance, names).of(sort, 2)

    def use_of(self, names: Names) -> Expression:
        """A recent name, or t. A function gets the same arguments wherever it is called."""
        known = sorted((b.order, name, b.arity) for name, b in names.items() if b)
        _, name, arity = self.chance.choice([*known[-3:], (0, "t", 0)])
        return op(name, *[1.0] * arity) if arity else name

    def lets(self, outer: Names, count: int, reserved: Names | None = None) -> tuple[list[Let], Names]:
        """Lets in a random order, and the names that their list sees."""
        own = self.chance.sample([name for name in NAMES if name not in (reserved or {})], count)
        names = outer | dict.fromkeys(own)
        lets = []
        for name in own:
            sort = self.chance.choice([*Sort, Sort.ANY, Sort.ANY])
            arity = 0 if sort == Sort.WHOLE else self.chance.choice([0, 0, 1, 1, 2])
            parameters = self.chance.sample(NAMES, arity)
            inner = names | dict.fromkeys(parameters, Binding(Sort.ANY))
            value = self.value(inner, sort)
            if sort == Sort.ANY:
                value = op("+", value, self.use_of(inner))
            lets.append(Let(name, value, parameters))
            names[name] = Binding(sort, arity)
        self.chance.shuffle(lets)
        return lets, names

    def parameters(self, outer: Names) -> tuple[dict[str, Expression], dict[str, Sort], Names]:
        names, defaults, sorts = dict(outer), {}, {}
        for name in self.chance.sample(NAMES, self.chance.randint(0, 3)):
            sorts[name] = self.chance.choice(list(Sort))
            defaults[name] = self.value(names, sorts[name])
            names[name] = Binding(sorts[name])
        return defaults, sorts, names

    def group(self, outer: Names, depth: int) -> tuple[Group, dict[str, Sort]]:
        defaults, sorts, names = self.parameters(outer)
        return Group(defaults, self.items(Place(names, set(), depth), dict.fromkeys(sorts))), sorts

    def recursive_group(self, name: str) -> tuple[Group, dict[str, Sort]]:
        defaults, sorts, names = self.parameters(self.names)
        again = self.instance("again", name, sorts, names)
        again.arguments["depth"] = op("-", "depth", 1.0)
        end = self.items(Place(names | {"depth": Binding(Sort.WHOLE)}, set(), 0))
        body = If(op(">", "depth", 0.0), [For("side", [-1.0, 1.0, 2.0], [again])], end)
        return Group(defaults | {"depth": 2.0}, [body]), sorts | {"depth": Sort.WHOLE}

    def instance(
        self, id: str | None, child: str | Group | Shape, sorts: dict[str, Sort], names: Names
    ) -> Instance:
        given = self.chance.sample(list(sorts), self.chance.randint(0, len(sorts)))
        arguments = {name: self.value(names, sorts[name]) for name in given}
        clauses = Expressions(self.chance, names).clauses()
        if self.chance.random() < 0.7:
            clauses.append(("T", [self.use_of(names), self.use_of(names)]))
        return Instance(id, child, arguments, clauses)

    def instances(self, place: Place) -> list[Item]:
        """One instance, or a few with no id that repeat a name."""
        child: str | Group | Shape
        if self.chance.random() < 0.6:
            child = name = self.chance.choice(list(self.children))
            sorts = self.children[name]
        elif place.depth > 0 and self.chance.random() < 0.7:
            (child, sorts), name = self.group(place.names, place.depth - 1), "g"
        else:
            child, sorts = Shape(self.chance.choice(SHAPES)), {}
            name = child.keyword.lower()
        id = f"i{len(place.ids)}" if name in place.ids or self.chance.random() < 0.6 else None
        while id in place.ids:
            id = f"{id}x"
        place.ids.add(id or name)
        count = 1 if id or isinstance(child, Group) else self.chance.randint(1, 3)
        return [self.instance(id, child, sorts, place.names) for _ in range(count)]

    def loop(self, place: Place) -> For:
        counter = self.chance.choice(NAMES)
        bounds = [self.value(place.names, Sort.WHOLE) for _ in range(2)]
        step = self.chance.choice([1.0, 1.0, 2.0, -1.0, -2.0])
        if self.chance.random() < 0.7:  # otherwise it often has no rounds
            bounds[1] = op("+", bounds[0], step * self.chance.choice([1, 2]))
        bounds += [step] if step != 1 else []
        own: Names = {counter: Binding(Sort.WHOLE)}
        return For(counter, bounds, self.items(replace(place, names=place.names | own), own))

    def choice(self, place: Place) -> If:
        condition = Expressions(self.chance, place.names).condition(1)
        other = replace(place, ids=set(place.ids))  # so the two lists often share ids
        items = self.items(place)
        otherwise = self.items(other) if self.chance.random() < 0.7 else []
        place.ids |= other.ids
        return If(condition, items, otherwise)

    def items(self, place: Place, reserved: Names | None = None) -> list[Item]:
        lets, names = self.lets(place.names, self.chance.randint(0, 3), reserved)
        items: list[Item] = list(lets)
        for _ in range(self.chance.randint(1, 3)):
            if place.depth > 0 and self.chance.random() < 0.5:
                inner = Place(names, place.ids, place.depth - 1)
                items.append(self.loop(inner) if self.chance.random() < 0.5 else self.choice(inner))
            else:
                items += self.instances(replace(place, names=names))
        self.chance.shuffle(items)
        return items

    def replacement(self) -> Let | None:
        """What -D might put in place of one of the file's Lets."""
        let = self.chance.choice(self.file.lets)
        binding = self.names[let.name]
        if not binding or binding.arity:
            return None
        order = list(self.names)
        later = dict.fromkeys(order[order.index(let.name) :])
        return Let(let.name, self.value(self.names | later, binding.sort))
