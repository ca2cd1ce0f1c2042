"""Accessibility checks on an open page, by axe-core from the npm package."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
GRAVE = ("serious", "critical")
THEMES = ("light", "dark")

# Colours are measured once any transition to the theme has ended.
RUN = """async (theme) => {
    const root = document.documentElement;
    const chosen = root.dataset.theme;
    root.dataset.theme = theme;
    for (const animation of document.getAnimations()) {
        if (animation instanceof CSSTransition) animation.finish();
    }
    const options = { resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(options);
    if (chosen) root.dataset.theme = chosen;
    else delete root.dataset.theme;
    return violations;
}"""


def audit(page):
    """Fails on any serious or critical violation, in either theme. Leaves the page as it was."""
    # Evaluated, not added as a script, which the Content-Security-Policy would refuse.
    page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = [
        f"{theme}: {violation['id']} at {node['target']}\n{node['failureSummary']}"
        for theme in THEMES
        for violation in page.evaluate(RUN, theme)
        if violation["impact"] in GRAVE
        for node in violation["nodes"]
    ]
    if faults:
        raise AssertionError("\n".join([page.url, *faults]))
