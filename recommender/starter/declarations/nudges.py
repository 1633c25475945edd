from typing import Any


def nudges(when: str, steps_by_name: dict[str, float]) -> list[dict[str, Any]]:
    return [{"when": when, "name": name, "steps": steps} for name, steps in steps_by_name.items()]
