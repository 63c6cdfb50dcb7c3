"""A program in SCD as a tree, and its text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Union


@dataclass
class Apply:
    """An operator or a function, with its operands. The operator " " is a product with no sign."""

    name: str
    operands: list[Expression]


Expression = Union[float, str, Apply]
Clause = tuple[str, list[Expression]]  # the keyword "#" is a colour in hexadecimal


@dataclass
class Let:
    name: str
    value: Expression
    parameters: list[str] = field(default_factory=list)


@dataclass
class For:
    counter: str
    bounds: list[Expression]  # first, last and perhaps the step
    items: list[Item]


@dataclass
class If:
    condition: Expression
    items: list[Item]
    otherwise: list[Item]


@dataclass
class Group:
    defaults: dict[str, Expression]
    items: list[Item]


@dataclass
class Shape:
    keyword: str  # Sphere or Include


@dataclass
class Instance:
    id: str | None
    child: str | Group | Shape
    arguments: dict[str, Expression]
    clauses: list[Clause]
    line: int = 0  # set when the text is written


Item = Union[Let, For, If, Instance]


@dataclass
class File:
    name: str
    imports: dict[str, File]
    lets: list[Let]
    definitions: dict[str, Group | Shape]
    root: str


COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
LEVELS: list[list[str]] = [["||"], ["&&"], COMPARISONS, ["+", "-"], ["*", "/", "%", " "], [], ["^"]]
SIGN, POWER, ATOM = 5, 6, 7


def level_of(expression: Expression) -> int:
    if not isinstance(expression, Apply):
        return SIGN if isinstance(expression, float) and expression < 0 else ATOM
    if expression.name in ("-", "+", "!") and len(expression.operands) == 1:
        return SIGN
    return next((i for i, names in enumerate(LEVELS) if expression.name in names), ATOM)


def spell(expression: Expression, least: int = 0) -> str:
    """The text, with no more parentheses than precedence needs."""
    level = level_of(expression)
    if level < least:
        return f"({spell(expression)})"
    if not isinstance(expression, Apply):
        return expression if isinstance(expression, str) else f"{expression:g}"
    name, operands = expression.name, expression.operands
    if level == ATOM:
        return f"{name}({', '.join(map(spell, operands))})"
    if level == SIGN:
        return name + spell(operands[0], SIGN)
    left, right = operands
    if level == POWER:
        signed = right.operands[0] if isinstance(right, Apply) and level_of(right) == SIGN else right
        return f"{spell(left, ATOM)}^{spell(right, SIGN if level_of(signed) == ATOM else ATOM)}"
    if name == " ":
        factor = spell(right, POWER)
        factor = f"({factor})" if factor[0].isdigit() else factor
        return spell(left, level) + ("" if factor[0] == "(" else " ") + factor
    return f"{spell(left, level + (name in COMPARISONS))} {name} {spell(right, level + 1)}"


def spell_value(expression: Expression) -> str:
    """The text where a number is wanted, in braces only if it needs them."""
    text = spell(expression)
    is_bare = isinstance(expression, float) or text.removeprefix("-").replace(".", "_").isidentifier()
    return text if is_bare else f"{{{text}}}"


def spell_list(keyword: str, values: list[Expression]) -> str:
    if keyword == "#":
        return f'(color "#{values[0]}")'
    return f"({keyword} {' '.join(map(spell_value, values))})"


def spell_pairs(keyword: str, pairs: dict[str, Expression]) -> str:
    return f"({keyword} {' '.join(spell_list(k, [v]) for k, v in pairs.items())})" if pairs else ""


def write_definition(lines: list[str], name: str, definition: Group | Shape) -> None:
    if isinstance(definition, Shape):
        model = ' "square.obj"' if definition.keyword == "Include" else ""
        lines[-1] += f"({definition.keyword} {name}{model})"
    else:
        lines[-1] += f"(G {name} {spell_pairs('params', definition.defaults)}"
        write_items(lines, definition.items)
        lines[-1] += ")"


def write_instance(lines: list[str], instance: Instance) -> None:
    lines.append(f"(I {instance.id or ''} ")
    instance.line = len(lines)
    if isinstance(instance.child, str):
        lines[-1] += instance.child
    else:
        write_definition(lines, "", instance.child)
    clauses = [spell_list(*clause) for clause in instance.clauses]
    clauses.insert(instance.line % (len(clauses) + 1), spell_pairs("with", instance.arguments))
    lines[-1] += f" {' '.join(clauses)})"


def write_items(lines: list[str], items: list[Item]) -> None:
    for item in items:
        if isinstance(item, Let):
            head = f"({item.name} {' '.join(item.parameters)})" if item.parameters else item.name
            lines.append(f"(Let {head} {spell_value(item.value)})")
        elif isinstance(item, For):
            lines.append(spell_list(f"For {item.counter}", item.bounds)[:-1])
            write_items(lines, item.items)
            lines[-1] += ")"
        elif isinstance(item, If):
            lines.append(f"(If {spell_value(item.condition)}")
            write_items(lines, item.items)
            if item.otherwise:
                lines.append("(Else")
                write_items(lines, item.otherwise)
            lines[-1] += "))" if item.otherwise else ")"
        else:
            write_instance(lines, item)


def text_of(file: File) -> str:
    """The file's text. This also gives each instance its line."""
    lines = [f'(Import {name} "{other.name}")' for name, other in file.imports.items()]
    write_items(lines, list(file.lets[::2]))
    for name, definition in file.definitions.items():
        lines.append("")
        write_definition(lines, name, definition)
    write_items(lines, list(file.lets[1::2]))
    return "\n".join([*lines, f"(Render {file.root})", ""])
