"""The files in `schemas/`. Write them again with `python -m bridge.web.published schemas`."""

import json
import sys
from pathlib import Path

from flask import Flask

from bridge.web.app import add_api


def published_schemas() -> dict[str, str]:
    text = json.dumps(add_api(Flask(__name__)).spec.to_dict())
    # Python 3.13 renamed status 422, and the file must not depend on which Python wrote it.
    text = text.replace("UNPROCESSABLE_CONTENT", "UNPROCESSABLE_ENTITY")
    openapi = json.loads(text.replace("Unprocessable Content", "Unprocessable Entity"))
    parts = openapi["components"]["schemas"]
    encounter = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Roundkeeper encounter",
        **parts["Encounter"],
        "$defs": {"Combatant": parts["Combatant"]},
    }
    return {
        "openapi.json": _text(openapi),
        "encounter.schema.json": _text(encounter).replace("#/components/schemas/", "#/$defs/"),
    }


def _text(document: object) -> str:
    return json.dumps(document, indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    for name, text in published_schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8", newline="\n")
