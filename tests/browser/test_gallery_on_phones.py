"""Gallery figures at 375 px, with the tables and settings that strain their layout."""

from itertools import combinations

import numpy as np

from support import block, cutline, write

NAMES = (
    "过去十二个月内信用卡平均每月消费金额（人民币元）",
    "申请人在当前工作单位连续工作的年限（按整年计算）",
    "最近一次逾期还款距离本次申请的天数（无逾期记为零）",
)
CLASSES = (
    "按时足额还款的优质客户群体",
    "偶尔逾期但最终还清的一般客户",
    "长期拖欠已经转入催收的客户",
)


def boxes(locator):
    found = locator.evaluate_all("(all) => all.map((e) => e.getBoundingClientRect().toJSON())")
    return [box for box in found if box["width"]]


def overlap(a, b):
    return all(a[s] < b[e] and b[s] < a[e] for s, e in (("left", "right"), ("top", "bottom")))


def test_questions_and_codewords_stand_clear_and_long_names_fit(tmp_path, visit):
    random = np.random.default_rng(0)
    amounts = (random.lognormal(6, 1.5, (300, 3)) * (random.random((300, 3)) > 0.1)).round(2)
    kinds = np.digitize(np.log1p(amounts[:, :2]).sum(1) + random.normal(size=300), [10, 12.5])
    rows = [(*NAMES, "kind"), *((*row, CLASSES[k]) for row, k in zip(amounts, kinds, strict=True))]
    table = {"data": "t.csv", "label": "kind"}
    note = block("tree-growth", **table) + block("tree-split", **table) + block("codes", block=2)
    files = {"t.csv": "\n".join(",".join(map(str, row)) for row in rows)}
    write(tmp_path, files | {"a.md": f"---\nlang: zh\n---\n\n{note}"})
    done = cutline("handout", "a.md", "-o", "a.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    growth, split, codes = visit(tmp_path / "a.html", width=375, height=667).figures()

    tree = growth.locator(".panel").first
    [frame] = boxes(tree.locator("svg[data-frame]"))
    questions = boxes(tree.locator("text", has_text="≤"))
    assert tree.bounding_box()["width"] > 300
    assert len(questions) >= 3
    assert not any(overlap(a, b) for a, b in combinations(questions, 2))
    assert min(box["top"] for box in questions) >= frame["top"]

    panels, controls = boxes(split.locator(".panels, .controls"))
    assert controls["bottom"] - panels["top"] <= 667

    area = codes.locator(".panel").last
    words = boxes(area.locator('[data-glyph="Text"] text'))
    levels = boxes(area.locator('[data-glyph="Segment"]'))
    assert max(box["bottom"] for box in levels) < min(box["top"] for box in words)
