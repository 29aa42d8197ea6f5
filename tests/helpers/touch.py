"""A finger on a touch screen, for the browser tests."""


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        point = {axis: start[axis] + (end[axis] - start[axis]) * step / 8 for axis in "xy"}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.evaluate("settled()")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
