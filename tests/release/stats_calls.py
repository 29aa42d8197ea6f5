"""One call of every function of `cutline.stats`, with every documented argument and field."""

from cutline import stats

LABELS = [1, 0, 1, 1, 0, 0]
SCORES = [0.9, 0.7, 0.7, 0.4, 0.3, 0.1]
WEIGHTS = [1, 2, 1, 0, 3, 1]
P, Q = [1, 2, 5], [0.2, 0.5, 0.3]
JOINT = [[4, 1], [2, 3]]
LEAVES = [[4, 1], [1, 6]]
POINTS = [[0.0, 1.0], [1.0, 0.5], [2.0, 2.5], [1.5, 0.0], [3.0, 1.0], [2.5, 2.0]]
CLASSES = ["a", "a", "a", "b", "b", "b"]
MEANS = [[0, 0], [2, 1]]
COVARIANCE = [[2, 0.5], [0.5, 1]]

SWEEP_FIELDS = """thresholds tp fp fn tn tpr fpr precision specificity accuracy f1 order rank auc
    average_precision prevalence"""
SPLITS_FIELDS = """classes thresholds left right parent_impurity left_impurity right_impurity
    weighted_impurity gain best"""


def fields(name, result, names):
    return {f"{name}.{field}": getattr(result, field) for field in names.split()}


def ranking():
    sweep = stats.cutoff_sweep(LABELS, SCORES)
    weighted = stats.cutoff_sweep(LABELS, SCORES, weights=WEIGHTS)
    return {
        **fields("cutoff_sweep", sweep, SWEEP_FIELDS),
        **fields("cutoff_sweep with weights", weighted, "tp fp auc"),
        "thin_positions": stats.thin_positions(sweep, limit=4),
        "pair_grid": stats.pair_grid(LABELS, SCORES),
    }


def rates():
    return {
        "precision_from_rates": stats.precision_from_rates(
            tpr=0.8, fpr=0.1, prevalence=[0.5, 0.01]
        ),
        "accuracy_from_rates": stats.accuracy_from_rates(tpr=0.8, fpr=0.1, prevalence=0.2),
        "cost_threshold": stats.cost_threshold(false_positive=1, false_negative=4),
        "binormal_rates": stats.binormal_rates(cutoff=0.5, separation=2),
        "binormal_auc": stats.binormal_auc(separation=1.5),
        "binormal_average_precision": stats.binormal_average_precision(1.5, prevalence=0.1),
    }


def information():
    return {
        "self_information": stats.self_information([0.25, 1, 0], base=2),
        "entropy": stats.entropy(P),
        "entropy in bits": stats.entropy([[1, 1], [5, 0]], base=2),
        "cross_entropy": stats.cross_entropy(P, Q, base=2),
        "kl_divergence": stats.kl_divergence(P, Q, base=2),
        "kl_divergence that is infinite": stats.kl_divergence([1, 1], [1, 0]),
        "joint_entropy": stats.joint_entropy(JOINT, base=2),
        "conditional_entropy": stats.conditional_entropy(JOINT, base=2),
        "mutual_information": stats.mutual_information(JOINT, base=2),
        "bernoulli": stats.bernoulli([0.2, 0.7]),
        "skewed": stats.skewed(outcomes=3, skew=0.4),
        "binary_channel": stats.binary_channel(prior=0.3, noise=0.1),
        "marginals": stats.marginals(JOINT),
    }


def impurity():
    in_bits = {"criterion": "entropy", "base": 2}
    return {
        "gini": stats.gini(P),
        "one_hot_covariance": stats.one_hot_covariance(P),
        "code_variance": stats.code_variance(P, codes=[0, 2, 1]),
        "weighted_impurity": stats.weighted_impurity(LEAVES),
        "weighted_impurity in bits": stats.weighted_impurity(LEAVES, **in_bits),
        "split_gain": stats.split_gain(LEAVES, criterion="gini"),
        "split_gain in bits": stats.split_gain(LEAVES, **in_bits),
        **fields("threshold_sweep", stats.threshold_sweep(SCORES, LABELS), SPLITS_FIELDS),
        "threshold_sweep in bits": stats.threshold_sweep(SCORES, LABELS, **in_bits).gain,
    }


def logistic():
    descent = stats.gradient_descent(POINTS, LABELS, rate=0.5, steps=2, start=[0.1, 0, -0.2])
    rates = stats.gradient_descent(POINTS, LABELS, rate=[0.1, 1], steps=1)
    model = stats.fit_logistic(POINTS, LABELS, l2=0.5, weights=WEIGHTS)
    return {
        "sigmoid": stats.sigmoid([-800, 0.5, 800]),
        "logit": stats.logit([0.2, 0.5]),
        "softmax": stats.softmax([1, 2, 3]),
        "sample_losses": stats.sample_losses(labels=[1, 0, 0.3], logits=[2, 1, -1]),
        "log_loss": stats.log_loss(LABELS, SCORES, weights=WEIGHTS),
        "loss_surface": stats.loss_surface(SCORES, LABELS, w=[[1], [2]], b=[0, -1]),
        **fields("gradient_descent", descent, "coef intercept loss gradient"),
        "gradient_descent at two rates": rates.loss,
        **fields("fit_logistic", model, "coef intercept"),
        "fit_logistic.logits": model.logits(POINTS[:2]),
        "fit_logistic.predict_proba": model.predict_proba(POINTS[:2]),
        "fit_logistic with no penalty": stats.fit_logistic([[s] for s in SCORES], LABELS).coef,
    }


def gaussians():
    own_covariances = [COVARIANCE, [[1, 0], [0, 1]]]
    lda = stats.fit_lda(POINTS, CLASSES)
    return {
        "normal_pdf": stats.normal_pdf(0.5, mean=1, sd=2),
        "normal_cdf": stats.normal_cdf(0.5, mean=1, sd=2),
        "normal_quantile": stats.normal_quantile(0.9, mean=1, sd=2),
        "normal_scores": stats.normal_scores(count=4),
        "normal_posterior": stats.normal_posterior([0, 1], means=[0, 2], priors=[0.7, 0.3], sd=2),
        "normal_boundary": stats.normal_boundary(means=[0, 2], prior=0.3, sd=2),
        "normal_boundary of equal means": stats.normal_boundary([1, 1], 0.5),
        "covariance_matrix": stats.covariance_matrix(sd_x=1, sd_y=2, correlation=0.3),
        "covariance_ellipse": stats.covariance_ellipse([1, 2], COVARIANCE, mass=0.5, count=5),
        "gaussian_points": stats.gaussian_points(POINTS[:2], mean=[1, 2], covariance=COVARIANCE),
        "gaussian_log_density": stats.gaussian_log_density(POINTS[:2], [1, 2], COVARIANCE),
        "gaussian_log_joint": stats.gaussian_log_joint(POINTS[:2], MEANS, own_covariances, [3, 1]),
        "gaussian_posterior": stats.gaussian_posterior(POINTS[:2], MEANS, COVARIANCE, [3, 1]),
        **fields("fit_lda", lda, "classes means covariance priors coef intercept"),
        "fit_lda.discriminants": lda.discriminants(POINTS[:2]),
        "fit_lda.predict_proba": lda.predict_proba(POINTS[:2]),
        "fit_lda.predict": lda.predict(POINTS),
        "fit_lda.with_priors": lda.with_priors([0.9, 0.1]).intercept,
        "fit_lda with priors": stats.fit_lda(POINTS, CLASSES, priors=[0.2, 0.8]).intercept,
    }


def outlines():
    regions = stats.decision_regions([[0, 0], [1, 1]], [0, -1], (0, 2), (0, 2), margin=0.5)
    heights = [[0, 1, 2], [1, 2, 3]]
    return {
        "decision_regions, first class": regions[0],
        "decision_regions, second class": regions[1],
        "level_curve": stats.level_curve([0, 1, 2], [0, 1], heights, level=1.5),
    }


def results():
    groups = [ranking, rates, information, impurity, logistic, gaussians, outlines]
    return {name: value for group in groups for name, value in group().items()}
