"""Write the course's two data files from scikit-learn's copies of the data sets.

Run `python benchmarks/course_data.py [FOLDER]`; the folder is `content/data` unless given.
"""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer, load_iris

from cutline.stats import fit_logistic

FOLDS = 10
SEED = 0


def out_of_sample(X: NDArray[np.float64], y: NDArray[np.bool_]) -> list[str]:
    """Each row's probability under a model fitted to the other folds."""
    # numpy promises never to change RandomState's stream, and makes no such promise for Generator.
    folds = np.random.RandomState(SEED).permutation(len(y)) % FOLDS
    probability = np.empty(len(y))
    for fold in range(FOLDS):
        held = folds == fold
        probability[held] = fit_logistic(X[~held], y[~held]).predict_proba(X[held])
    # Six digits are the same on every machine.
    return [f"{p:.6g}" for p in probability]


def breast_cancer() -> dict[str, Iterable[object]]:
    data = load_breast_cancer()
    diagnosis = data.target_names[data.target]
    features = {
        name: data.data[:, list(data.feature_names).index(f"mean {name}")]
        for name in ("texture", "smoothness", "radius")
    }
    X, malignant = np.column_stack(list(features.values())), diagnosis == "malignant"
    return {
        "diagnosis": diagnosis,
        **features,
        "probability": out_of_sample(X[:, :2], malignant),
        "probability_with_radius": out_of_sample(X, malignant),
    }


def iris() -> dict[str, Iterable[object]]:
    data = load_iris()
    names = [name.removesuffix(" (cm)").replace(" ", "_") for name in data.feature_names]
    return {**dict(zip(names, data.data.T, strict=True)), "species": data.target_names[data.target]}


def write(path: Path, columns: Mapping[str, Iterable[object]]) -> None:
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    path.write_bytes("".join(",".join(map(str, row)) + "\n" for row in rows).encode())


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "breast-cancer.csv", breast_cancer())
    write(folder / "iris.csv", iris())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "content" / "data")
