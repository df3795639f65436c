"""What a reader sees on the map."""

from itertools import combinations


def pixel(page, atlas, x, y):
    """Where a point of the unzoomed map is, judging by the extent of the paint on the canvas."""
    left, top, right, bottom = page.locator("canvas").first.evaluate(
        """canvas => {
            const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            let [left, top, right, bottom] = [1e9, 1e9, 0, 0];
            for (let i = 0; i < data.length / 4; i++) if (data[4 * i + 3] === 255) {
                const [x, y] = [i % width, Math.floor(i / width)];
                [left, right] = [Math.min(left, x), Math.max(right, x)];
                [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
            }
            const frame = canvas.getBoundingClientRect();
            return [frame.x + left, frame.y + top, frame.x + right + 1, frame.y + bottom + 1];
        }"""
    )
    xs, ys = zip(
        *(point for region in atlas.regions for ring in region.outline for point in ring), strict=True
    )
    return (
        left + (right - left) * (x - min(xs)) / (max(xs) - min(xs)),
        top + (bottom - top) * (y - min(ys)) / (max(ys) - min(ys)),
    )


def label_boxes(page):
    """Once the map is at rest."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.locator(".map[aria-busy=false]").wait_for()
    return page.locator(".label:not(.unplaced)").evaluate_all(
        "all => all.map(label => ({ ...label.getBoundingClientRect().toJSON(), name: label.ariaLabel }))"
    )


def label_names(page):
    return {box["name"] for box in label_boxes(page)}


def assert_labels_clear(page, at_least):
    boxes = label_boxes(page)
    frame = page.locator(".map").evaluate("map => map.getBoundingClientRect().toJSON()")
    assert len(boxes) >= at_least
    assert frame["right"] <= page.viewport_size["width"]
    for box in boxes:
        assert frame["left"] <= box["left"] < box["right"] <= frame["right"]
        assert frame["top"] <= box["top"] < box["bottom"] <= frame["bottom"]
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 0
