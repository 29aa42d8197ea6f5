import runpy
from pathlib import Path

import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import roc_auc_score

from cutline.tables import binary_scores, labelled_features, read_table

ROOT = Path(__file__).parents[2]
DATA = ROOT / "content" / "data"


def test_the_committed_files_are_what_the_script_writes(tmp_path):
    runpy.run_path(str(ROOT / "benchmarks" / "course_data.py"))["main"](tmp_path)
    for name in ("breast-cancer.csv", "iris.csv"):
        assert (tmp_path / name).read_bytes() == (DATA / name).read_bytes()


@pytest.mark.parametrize(
    ("score", "low", "high"), [("probability", 0.8, 0.87), ("probability_with_radius", 0.95, 1)]
)
def test_the_cancer_scores_leave_a_curve_to_look_at(score, low, high):
    found = binary_scores(read_table(DATA / "breast-cancer.csv"), score=score, positive="malignant")
    assert (len(found.labels), found.labels.sum()) == (569, 212)
    assert low < roc_auc_score(found.labels, found.scores[score]) < high


def test_iris_reads_with_no_options_as_scikit_learn_has_it():
    found, iris = labelled_features(read_table(DATA / "iris.csv")), load_iris()
    assert found.values.tolist() == iris.data.tolist()
    assert found.codes.tolist() == iris.target.tolist()
