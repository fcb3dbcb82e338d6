"""Compares what a release offered with what the code offers now, and lists what has broken."""


def lost(old, new, where=""):
    """Values must be equal, but a dictionary may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from lost(value, new[name], f"{where}/{name}")
            else:
                yield f"{where}/{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{where}/{index}")
    elif old != new or type(old) is not type(new):
        yield f"{where} was {old!r} and is {new!r}"


class Api:
    """Compares two OpenAPI documents. Old requests must still work, and responses lose nothing."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                where = f"{method} {path}"
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self.compare(inputs(was), inputs(now), where, sent=True)
                    yield from self.compare(answers(was), answers(now), where, sent=False)
                else:
                    yield f"{where} is gone"

    def compare(self, old, new, where, *, sent):
        was, now = options(old, self.old), options(new, self.new)
        for kind in was.keys() - now.keys() if sent else now.keys() - was.keys():
            yield f"{where} {'no longer takes' if sent else 'may now be'} {kind}"
        for kind in was.keys() & now.keys():
            yield from self.compare_alike(was[kind], now[kind], where, sent)

    def compare_alike(self, old, new, where, sent):
        if sent and "enum" in new and not {*old.get("enum", [None])} <= {*new["enum"]}:
            yield f"{where} takes fewer values"
        if sent and old.get("default") not in (None, new.get("default")):
            yield f"{where} has another default"
        needed, needs = set(old.get("required", [])), set(new.get("required", []))
        for name in needs - needed if sent else needed - needs:
            yield f"{where}/{name} is {'now' if sent else 'no longer'} required"
        if "items" in old:
            yield from self.compare(old["items"], new["items"], f"{where}[]", sent=sent)
        if isinstance(values := old.get("additionalProperties"), dict):
            yield from self.compare(values, new["additionalProperties"], f"{where}/*", sent=sent)
        for name, field in old.get("properties", {}).items():
            if name in new["properties"]:
                yield from self.compare(
                    field, new["properties"][name], f"{where}/{name}", sent=sent
                )
            else:
                yield f"{where}/{name} is gone"


def options(schema, document):
    """The schema's alternatives, by type."""
    if "$ref" in schema:
        return options(document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    if "anyOf" in schema:
        found = [options(each, document) for each in schema["anyOf"]]
        return {kind: each for alternatives in found for kind, each in alternatives.items()}
    return {f"{schema.get('type')} {schema.get('format', '')}".strip(): schema}


def inputs(operation):
    parts = {each["name"]: each for each in operation["parameters"]}
    if body := operation.get("requestBody"):
        parts["body"] = body | body["content"]["application/json"]
    return {
        "type": "object",
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part["required"]],
    }


def answers(operation):
    bodies = {status: each["content"] for status, each in operation["responses"].items()}
    schemas = {status: each["application/json"]["schema"] for status, each in bodies.items()}
    return {"type": "object", "properties": schemas}
