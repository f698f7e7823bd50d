"""Checked models of the API's replies."""

from typing import get_args, get_origin

EXPECTED = {str: ("string", "string_type"), int: ("integer", "int_type"), float: ("number", "float_type")}


class ValidationError(ValueError):
    pass


def problems(kind, value, path):
    if get_origin(kind) is list:
        if not isinstance(value, list):
            yield path, "Input should be a valid list", "list_type", value
            return
        for index, item in enumerate(value):
            yield from problems(get_args(kind)[0], item, [*path, index])
    elif issubclass(kind, Model):
        if not isinstance(value, dict):
            yield path, f"Input should be a valid dictionary or instance of {kind.__name__}", "model_type", value
            return
        for field, field_kind in kind.__annotations__.items():
            if field in value:
                yield from problems(field_kind, value[field], [*path, field])
            else:
                yield [*path, field], "Field required", "missing", value
    elif not isinstance(value, (int, float) if kind is float else kind):
        name, code = EXPECTED[kind]
        yield path, f"Input should be a valid {name}", code, value


class Model:
    @classmethod
    def model_validate(cls, value):
        found = list(problems(cls, value, []))
        if not found:
            return value
        lines = [f"{len(found)} validation error{'s' if len(found) > 1 else ''} for {cls.__name__}"]
        for path, message, code, given in found:
            shown = repr(given)
            shown = shown if len(shown) <= 50 else f"{shown[:25]}...{shown[-24:]}"
            if path:
                lines.append(".".join(map(str, path)))
            lines.append(f"  {message} [type={code}, input_value={shown}, input_type={type(given).__name__}]")
        raise ValidationError("\n".join(lines))


class Contact(Model):
    id: int
    full_name: str
    email: str
    phone: str


class ContactPage(Model):
    contacts: list[Contact]
    total: int


class Deal(Model):
    id: int
    title: str
    amount_usd: float


class DealPage(Model):
    deals: list[Deal]
