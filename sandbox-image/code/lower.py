"""Turns Python sources into trees of JavaScript's form, so that one analysis reads both. Runs none of them.

Takes a JSON list of texts, and prints a line for each: its tree, or why it has none. Places are in UTF-16 units.
"""

import ast
import json
import re
import resource
import sys
import warnings
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

Node = dict[str, Any]

OPERATORS = {
    "Add": "+",
    "Sub": "-",
    "Mult": "*",
    "Div": "/",
    "Mod": "%",
    "BitXor": "^",
    "Not": "!",
    "And": "&&",
    "Or": "||",
}
COMPARISONS = {"Eq": "===", "NotEq": "!==", "Is": "===", "IsNot": "!==", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}
MOST_MEMORY = 3 << 29


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Lowering:
    def __init__(self, text: str) -> None:
        self.lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
        self.starts = [0, *accumulate(map(units, self.lines))]
        self.outer_names: list[set[str]] = [set()]
        self.self_name = ""

    def place(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        return self.starts[line - 1] + (column if text.isascii() else units(text.encode()[:column].decode()))

    def make(self, at: Any, kind: str, /, **parts: Any) -> Node:
        start, end = self.place(at.lineno, at.col_offset), self.place(at.end_lineno, at.end_col_offset)
        return {"type": kind, "start": start, "end": end, **parts}

    def name(self, at: Any, name: str) -> Node:
        return self.make(at, "Identifier", name=name)

    def each(self, nodes: Sequence[ast.AST]) -> list[Node]:
        return [self.lower(node) for node in nodes]

    def maybe(self, node: ast.AST | None) -> Node | None:
        return self.lower(node) if node else None

    def block(self, statements: Sequence[ast.stmt], first: Sequence[Node] = ()) -> Node:
        body = [*first, *self.each(statements)]
        return {
            "type": "BlockStatement",
            "start": body[0]["start"] if body else 0,
            "end": body[-1]["end"] if body else 0,
            "body": body,
        }

    def pattern(self, target: ast.expr) -> Node:
        if isinstance(target, ast.Tuple | ast.List):
            return self.make(target, "ArrayPattern", elements=[self.pattern(part) for part in target.elts])
        return self.pattern(target.value) if isinstance(target, ast.Starred) else self.lower(target)

    def assign(self, at: Any, target: ast.expr, value: Node | None) -> Node:
        if (
            value
            and isinstance(target, ast.Name)
            and target.id in self.outer_names[-1]
            or isinstance(target, ast.Attribute | ast.Subscript)
        ):
            return self.make(
                at,
                "AssignmentExpression",
                operator="=",
                left=self.lower(target),
                right=value or self.make(at, "Literal", value=None),
            )
        return self.make(
            at,
            "VariableDeclaration",
            kind="var",
            declarations=[self.make(at, "VariableDeclarator", id=self.pattern(target), init=value)],
        )

    def entry(self, at: Any, key: Node, value: Node) -> Node:
        return self.make(at, "Property", key=key, value=value, computed=key["type"] != "Literal", kind="init")

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, method: bool) -> Node:
        given = node.args
        placed = [*given.posonlyargs, *given.args]
        defaults = [*[None] * (len(placed) - len(given.defaults)), *given.defaults, *given.kw_defaults]
        params = [
            self.make(param, "AssignmentPattern", left=self.name(param, param.arg), right=self.lower(default))
            if default
            else self.name(param, param.arg)
            for param, default in zip([*placed, *given.kwonlyargs], defaults, strict=True)
        ]
        params += [
            self.make(rest, "RestElement", argument=self.name(rest, rest.arg))
            for rest in (given.vararg, given.kwarg)
            if rest
        ]
        if isinstance(node, ast.Lambda):
            return self.make(node, "ArrowFunctionExpression", params=params, body=self.lower(node.body))
        outer_self = self.self_name
        if method and placed and placed[0].arg in ("self", "cls"):
            self.self_name = params.pop(0)["name"]
        self.outer_names.append(set())
        # A parameter's description for the model is written in its annotation.
        notes = [
            self.lower(param.annotation)
            for param in [*placed, *given.kwonlyargs]
            if param.annotation and node.decorator_list
        ]
        made = self.make(
            node,
            "FunctionExpression" if method else "FunctionDeclaration",
            id=None if method else self.name(node, node.name),
            decorators=self.each(node.decorator_list),
            params=params,
            notes=notes,
            body=self.block(node.body),
        )
        self.outer_names.pop()
        self.self_name = outer_self
        for statement in made["body"]["body"][:1]:
            statement["documents"] = statement.get("documents") and not node.decorator_list
        return made | {"keyword": made["start"]}

    def member(self, node: ast.stmt) -> Node:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            name = "constructor" if node.name == "__init__" else node.name
            return self.make(
                node, "MethodDefinition", key=self.name(node, name), value=self.function(node, method=True)
            )
        target = (
            node.target
            if isinstance(node, ast.AnnAssign)
            else node.targets[0]
            if isinstance(node, ast.Assign)
            else None
        )
        if isinstance(node, ast.AnnAssign | ast.Assign) and isinstance(target, ast.Name):
            return self.make(node, "PropertyDefinition", key=self.lower(target), value=self.maybe(node.value))
        return self.lower(node)

    def loop(self, at: Any, target: ast.expr, values: ast.expr, body: Node) -> Node:
        return self.make(
            at, "ForOfStatement", left=self.assign(target, target, None), right=self.lower(values), body=body
        )

    def case(self, case: ast.match_case) -> list[Node]:
        patterns = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
        body = self.block(case.body)
        if case.guard:
            body = self.make(case.guard, "IfStatement", test=self.lower(case.guard), consequent=body)
        label = self.lower(patterns[0].value) if isinstance(patterns[0], ast.MatchValue) else None
        return [self.make(case.pattern, "SwitchCase", test=label, consequent=[body])]

    def imported(self, node: ast.Import | ast.ImportFrom) -> Node:
        parts = []
        for alias in node.names:
            local = self.name(alias, alias.asname or alias.name.split(".")[0])
            if isinstance(node, ast.Import):
                source, specifier = (
                    alias.name,
                    self.make(
                        alias,
                        "ImportNamespaceSpecifier",
                        local=local | {"module": alias.name if alias.asname else local["name"]},
                    ),
                )
            else:
                source, specifier = (
                    "." * node.level + (node.module or ""),
                    self.make(alias, "ImportSpecifier", local=local, imported=self.name(alias, alias.name)),
                )
            parts.append(
                self.make(
                    node,
                    "ImportDeclaration",
                    source=self.make(node, "Literal", value=source),
                    specifiers=[specifier],
                    everything=alias.name == "*",
                )
            )
        return self.make(node, "BlockStatement", body=parts)

    def lower(self, node: ast.AST) -> Node:
        return self.statement(node) if isinstance(node, ast.stmt) else self.expression(node)

    def statement(self, node: ast.stmt) -> Node:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                made = self.function(node, method=False)
                return (
                    made | {"start": self.starts[node.decorator_list[0].lineno - 1] + node.col_offset}
                    if node.decorator_list
                    else made
                )
            case ast.ClassDef():
                body = self.make(node, "ClassBody", body=[self.member(part) for part in node.body])
                return self.make(
                    node,
                    "ClassDeclaration",
                    id=self.name(node, node.name),
                    parts=self.each([*node.decorator_list, *node.bases, *(word.value for word in node.keywords)]),
                    body=body,
                )
            case ast.Import() | ast.ImportFrom():
                return self.imported(node)
            case ast.Global() | ast.Nonlocal():
                self.outer_names[-1].update(node.names)
                return self.make(node, "EmptyStatement", documents=True)
            case ast.Assign(targets=[target, *others]):
                made = self.assign(node, target, self.lower(node.value))
                return (
                    self.make(
                        node,
                        "BlockStatement",
                        body=[made, *(self.assign(node, other, self.lower(target)) for other in others)],
                    )
                    if others
                    else made
                )
            case ast.AnnAssign():
                return self.assign(node, node.target, self.maybe(node.value))
            case ast.AugAssign():
                return self.make(
                    node,
                    "AssignmentExpression",
                    operator="+=",
                    left=self.lower(node.target),
                    right=self.lower(node.value),
                )
            case ast.Expr():
                return self.make(
                    node,
                    "ExpressionStatement",
                    expression=self.lower(node.value),
                    documents=isinstance(node.value, ast.Constant),
                )
            case ast.Return():
                return self.make(node, "ReturnStatement", argument=self.maybe(node.value))
            case ast.Raise():
                return self.make(node, "ThrowStatement", argument=self.maybe(node.exc), cause=self.maybe(node.cause))
            case ast.Assert():
                return self.make(
                    node, "IfStatement", test=self.lower(node.test), consequent=self.maybe(node.msg), asserts=True
                )
            case ast.Break() | ast.Continue():
                return self.make(node, type(node).__name__ + "Statement")
            case ast.If() | ast.While():
                kind, arm = ("IfStatement", "consequent") if isinstance(node, ast.If) else ("WhileStatement", "body")
                return self.make(
                    node,
                    kind,
                    test=self.lower(node.test),
                    **{arm: self.block(node.body)},
                    alternate=self.block(node.orelse) if node.orelse else None,
                )
            case ast.For() | ast.AsyncFor():
                return self.loop(node, node.target, node.iter, self.block([*node.body, *node.orelse]))
            case ast.With() | ast.AsyncWith():
                opened = [
                    self.assign(node, item.optional_vars, self.lower(item.context_expr))
                    if item.optional_vars
                    else self.lower(item.context_expr)
                    for item in node.items
                ]
                return self.block(node.body, opened) | {"start": self.place(node.lineno, node.col_offset)}
            case ast.Try() | ast.TryStar():
                handlers = [
                    self.make(
                        found,
                        "CatchClause",
                        param=self.name(found, found.name) if found.name else None,
                        caught=self.maybe(found.type),
                        body=self.block(found.body),
                    )
                    for found in node.handlers
                ]
                return self.make(
                    node,
                    "TryStatement",
                    block=self.block([*node.body, *node.orelse]),
                    handlers=handlers,
                    finalizer=self.block(node.finalbody),
                )
            case ast.Match():
                return self.make(
                    node,
                    "SwitchStatement",
                    discriminant=self.lower(node.subject),
                    cases=[made for case in node.cases for made in self.case(case)],
                )
        return self.other(node)

    def expression(self, node: ast.AST) -> Node:
        match node:
            case ast.Name():
                return self.make(node, "ThisExpression") if node.id == self.self_name else self.name(node, node.id)
            case ast.Constant(value=value):
                plain = value.decode("latin-1") if isinstance(value, bytes) else value
                exact = (
                    plain is None or isinstance(plain, str) or (isinstance(plain, int | float) and abs(plain) < 2**53)
                )
                return self.make(node, "Literal", value=plain if exact else ast.dump(node)[:100])
            case ast.JoinedStr():
                texts = [self.make(node, "TemplateElement", value={"cooked": ""}) for _ in range(len(node.values) + 1)]
                return self.make(node, "TemplateLiteral", quasis=texts, expressions=self.each(node.values))
            case ast.FormattedValue(format_spec=None):
                return self.lower(node.value)
            case ast.Attribute():
                return self.make(
                    node,
                    "MemberExpression",
                    object=self.lower(node.value),
                    property=self.name(node, node.attr),
                    computed=False,
                )
            case ast.Subscript(
                slice=ast.Slice(lower=None, upper=None, step=ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=1)))
            ):
                return self.make(node, "Reversed", argument=self.lower(node.value))
            case ast.Subscript():
                return self.make(
                    node,
                    "MemberExpression",
                    object=self.lower(node.value),
                    property=self.lower(node.slice),
                    computed=True,
                )
            case ast.Call():
                named = [
                    self.entry(word, self.make(word, "Literal", value=word.arg), self.lower(word.value))
                    if word.arg
                    else self.make(word, "SpreadElement", argument=self.lower(word.value))
                    for word in node.keywords
                ]
                keywords = [self.make(node, "ObjectExpression", properties=named, keywords=True)] if named else []
                return self.make(
                    node, "CallExpression", callee=self.lower(node.func), arguments=[*self.each(node.args), *keywords]
                )
            case ast.Dict():
                entries = [
                    self.entry(value, self.lower(key), self.lower(value))
                    if key
                    else self.make(value, "SpreadElement", argument=self.lower(value))
                    for key, value in zip(node.keys, node.values, strict=True)
                ]
                return self.make(node, "ObjectExpression", properties=entries)
            case ast.List() | ast.Tuple() | ast.Set():
                return self.make(node, "ArrayExpression", elements=self.each(node.elts))
            case ast.Starred() | ast.Await():
                return self.make(
                    node,
                    "SpreadElement" if isinstance(node, ast.Starred) else "AwaitExpression",
                    argument=self.lower(node.value),
                )
            case ast.Yield() | ast.YieldFrom():
                return self.make(node, "YieldExpression", argument=self.maybe(node.value))
            case ast.Lambda():
                return self.function(node, method=False)
            case ast.NamedExpr():
                return self.make(
                    node,
                    "SequenceExpression",
                    expressions=[self.assign(node, node.target, self.lower(node.value)), self.lower(node.target)],
                )
            case ast.IfExp():
                return self.make(
                    node,
                    "ConditionalExpression",
                    test=self.lower(node.test),
                    consequent=self.lower(node.body),
                    alternate=self.lower(node.orelse),
                )
            case ast.UnaryOp():
                return self.make(
                    node, "UnaryExpression", operator=self.operator(node.op), argument=self.lower(node.operand)
                )
            case ast.BinOp():
                return self.make(
                    node,
                    "BinaryExpression",
                    operator=self.operator(node.op),
                    left=self.lower(node.left),
                    right=self.lower(node.right),
                )
            case ast.BoolOp():
                # From the right, so that each test is one operand, whatever brackets stand between them.
                made = self.lower(node.values[-1])
                for part in reversed(node.values[:-1]):
                    made = self.make(
                        node, "LogicalExpression", operator=self.operator(node.op), left=self.lower(part), right=made
                    )
                return made
            case ast.Compare(ops=[operator], comparators=[right]):
                made = self.make(
                    node,
                    "BinaryExpression",
                    operator=COMPARISONS.get(type(operator).__name__, "in"),
                    left=self.lower(node.left),
                    right=self.lower(right),
                )
                return (
                    self.make(node, "UnaryExpression", operator="!", argument=made, infix=True)
                    if isinstance(operator, ast.NotIn)
                    else made
                )
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                made = self.make(
                    node,
                    "Other",
                    parts=self.each([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]),
                )
                for loop in reversed(node.generators):
                    for test in loop.ifs:
                        made = self.make(
                            node,
                            "ConditionalExpression",
                            test=self.lower(test),
                            consequent=made,
                            alternate=self.make(node, "Literal", value=None),
                        )
                    made = self.loop(node, loop.target, loop.iter, made)
                return made
        return self.other(node)

    def operator(self, operator: ast.AST) -> str:
        return OPERATORS.get(type(operator).__name__, type(operator).__name__)

    def other(self, node: ast.AST) -> Node:
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr | ast.stmt)]
        return self.make(node, "Other", name=type(node).__name__, parts=self.each(parts))


def tree_of(text: str) -> str:
    try:
        # In such a file Python could see code where the reader sees a comment.
        if re.match(r"(.*\n)?[ \t\f]*#.*?coding[:=][ \t]*(?!utf-?8|ascii|latin-?1|iso-8859)\w", text, re.IGNORECASE):
            return json.dumps("it declares an unusual encoding")
        return json.dumps(
            Lowering(text).block(ast.parse(text).body) | {"type": "Program", "start": 0},
            check_circular=False,
            separators=(",", ":"),
        )
    except (RecursionError, MemoryError):
        return json.dumps("it is too large or nested too deeply")
    except (SyntaxError, ValueError) as error:
        return json.dumps(str(error).replace("<unknown>, ", ""))


resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
sys.setrecursionlimit(4_000)
warnings.simplefilter("ignore")
for source in json.load(sys.stdin.buffer):
    print(tree_of(source), flush=True)
