"""Whether a big screen shows all that it holds."""

SMALL, LARGE = {"width": 1366, "height": 768}, {"width": 1920, "height": 1080}

OVERFLOW = """() => {
    const within = (inner, outer) => {
        const [a, b] = [inner, outer].map((each) => each.getBoundingClientRect());
        const margins = [a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom];
        return !a.height || Math.min(...margins) > -1;
    };
    const scene = document.querySelector(".scene:not([hidden])");
    const { scrollWidth, scrollHeight } = document.documentElement;
    const screen = document.getElementById("screen");
    const outside = (frame, selector) => [...frame.querySelectorAll(selector)]
        .filter((each) => !within(each, frame))
        .map((each) => each.outerHTML.slice(0, 60));
    return [
        ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["scrolls"] : []),
        ...outside(scene, "li, p, h2, img, figure"),
        ...outside(screen, "header > *, footer > *"),
    ];
}"""


def overflow(page):
    """What is out of its frame, at either size of television."""
    found = []
    for size in LARGE, SMALL:
        page.set_viewport_size(size)
        found += page.evaluate(OVERFLOW)
    return found
