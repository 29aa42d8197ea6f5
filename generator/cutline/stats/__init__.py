"""The mathematics of the course, on numpy alone.

Functions broadcast over leading axes. Each gives the right value or raises a ValueError that
names the cause; NaN appears only where a docstring says that it means "undefined".
"""

from cutline.stats.codes import block_distribution, huffman_code, mean_length
from cutline.stats.descent import Descent, gradient_descent
from cutline.stats.distributions import bernoulli, binary_channel, marginals, skewed
from cutline.stats.gaussian import (
    covariance_ellipse,
    covariance_matrix,
    gaussian_log_density,
    gaussian_log_joint,
    gaussian_points,
    gaussian_posterior,
    normal_boundary,
    normal_posterior,
)
from cutline.stats.impurity import code_variance, gini, one_hot_covariance
from cutline.stats.information import (
    conditional_entropy,
    cross_entropy,
    entropy,
    gaussian_mutual_information,
    joint_entropy,
    kl_divergence,
    mutual_information,
    self_information,
)
from cutline.stats.lda import LdaModel, fit_lda
from cutline.stats.logistic import LogisticModel, fit_logistic
from cutline.stats.loss import log_loss, logit, loss_surface, sample_losses, sigmoid, softmax
from cutline.stats.normal import normal_cdf, normal_pdf, normal_quantile, normal_scores
from cutline.stats.projection import fisher_direction, fisher_ratio
from cutline.stats.ranking import Sweep, cutoff_sweep, pair_grid, thin_positions
from cutline.stats.rates import (
    accuracy_from_rates,
    binormal_auc,
    binormal_auc_sd,
    binormal_average_precision,
    binormal_rates,
    cost_threshold,
    expected_cost,
    precision_from_rates,
)
from cutline.stats.regions import decision_regions, level_curve
from cutline.stats.splits import Splits, split_gain, threshold_sweep, weighted_impurity
from cutline.stats.trees import Tree, grow_tree

__all__ = [
    "Descent",
    "LdaModel",
    "LogisticModel",
    "Splits",
    "Sweep",
    "Tree",
    "accuracy_from_rates",
    "bernoulli",
    "binary_channel",
    "binormal_auc",
    "binormal_auc_sd",
    "binormal_average_precision",
    "binormal_rates",
    "block_distribution",
    "code_variance",
    "conditional_entropy",
    "cost_threshold",
    "covariance_ellipse",
    "covariance_matrix",
    "cross_entropy",
    "cutoff_sweep",
    "decision_regions",
    "entropy",
    "expected_cost",
    "fisher_direction",
    "fisher_ratio",
    "fit_lda",
    "fit_logistic",
    "gaussian_log_density",
    "gaussian_log_joint",
    "gaussian_mutual_information",
    "gaussian_points",
    "gaussian_posterior",
    "gini",
    "gradient_descent",
    "grow_tree",
    "huffman_code",
    "joint_entropy",
    "kl_divergence",
    "level_curve",
    "log_loss",
    "logit",
    "loss_surface",
    "marginals",
    "mean_length",
    "mutual_information",
    "normal_boundary",
    "normal_cdf",
    "normal_pdf",
    "normal_posterior",
    "normal_quantile",
    "normal_scores",
    "one_hot_covariance",
    "pair_grid",
    "precision_from_rates",
    "sample_losses",
    "self_information",
    "sigmoid",
    "skewed",
    "softmax",
    "split_gain",
    "thin_positions",
    "threshold_sweep",
    "weighted_impurity",
]
