from tests.shared import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"


def assert_accessible(page):
    """No violation of any rule that axe runs by default."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    violations = {rule["id"]: [node["html"] for node in rule["nodes"]] for rule in found}
    assert not violations, violations
