"""From trials on held-out works to a calibration."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import minimize

from verseloom.authorship.calibration import Calibration, Scale, leads_of, log_softmax
from verseloom.authorship.trials import Trials
from verseloom.corpora.arrays import Floats

# Trials learn from half of the works. With all of them, leads are longer and vary more.
_LEAD_WITH_ALL_WORKS, _SCATTER_WITH_ALL_WORKS = 1.2, 1.1
# Parts of one work resemble each other more than two works do. Where trials had to use such parts,
# a new work has a shorter lead, which varies more.
_LEAD_ACROSS_WORKS, _SCATTER_ACROSS_WORKS = 0.5, 1.2
# About one in ten of an author's new texts has less than this share of the usual lead.
_WEAK_SHARE, _WEAK_SHARE_ACROSS_WORKS = 0.6, 0.7


def calibrate(trials: Mapping[int, Trials], level: bool, single_share: float) -> Calibration:
    """`single_share` is the share of the authors who have only one work."""
    scales = [_scale(each, level, single_share) for each in trials.values()]
    table = np.array([[*scale[:-1], *scale.offsets] for scale in scales])
    # A longer text's scores are no less sure, though there are fewer trials to show it.
    table[:, 0] = np.maximum.accumulate(table[:, 0])
    return Calibration(list(trials), table, _doubt(len(trials[min(trials)].authors)))


def _scale(trials: Trials, level: bool, single_share: float) -> Scale:
    count = trials.scores.shape[1]
    # Every author is as likely as any other beforehand, however much of them there is.
    weights = 1 / (count * np.bincount(trials.authors)[trials.authors])
    offsets = leads_of(weights @ trials.scores) if level else np.zeros(count)
    truth = np.eye(count)[trials.authors]
    leads = _as_for_new_works(leads_of(trials.scores - offsets), truth, weights, single_share)
    [sharpness] = _logistic_regression(leads[..., None], truth, weights)
    slope, intercept = _verification(leads, truth, weights)
    strangeness = float(np.quantile(trials.strangeness, 0.99))
    return Scale(
        sharpness,
        slope,
        intercept,
        weak_lead=float(weights @ leads[truth == 1]) * _WEAK_SHARE * _WEAK_SHARE_ACROSS_WORKS**single_share,
        most_strangeness=min(1.2 * strangeness + 0.02, (1 + strangeness) / 2),
        offsets=offsets,
    )


def _as_for_new_works(leads: Floats, truth: Floats, weights: Floats, single_share: float) -> Floats:
    """The leads that the trials would have had, had they been new works and all the works been learnt."""
    count = truth.shape[1]
    usual = weights @ (leads * truth).sum(axis=1) * (truth * count - 1) / (count - 1)
    lead = _LEAD_WITH_ALL_WORKS * _LEAD_ACROSS_WORKS**single_share
    scatter = _SCATTER_WITH_ALL_WORKS * _SCATTER_ACROSS_WORKS**single_share
    expected: Floats = lead * usual + scatter * (leads - usual)
    return expected


def _verification(leads: Floats, truth: Floats, weights: Floats) -> list[float]:
    """The slope and intercept that tell an author's lead in their own text from that in an outsider's.

    The other known authors are the impostors. But the method has learnt to reject those very ones, so their
    leads are moved to where an outsider's are: around 0, and the more scattered, the fewer the authors are.
    """
    count = truth.shape[1]
    own, others = leads[truth == 1], leads[truth == 0]
    other_weights = np.repeat(weights, count - 1) / (count - 1)
    others -= other_weights @ others
    shifts = np.resize([1, -1], len(others)) * (weights @ own) / count
    cases = np.concatenate([own, others + shifts])
    features = np.zeros((len(cases), 2, 2))
    features[:, 0] = np.column_stack([cases, np.ones(len(cases))])
    answers = np.repeat(np.eye(2), [len(own), len(others)], axis=0)
    return _logistic_regression(features, answers, np.concatenate([weights, other_weights]) / 2)


def _doubt(trials: float) -> float:
    """The share left to chance. Even n trials without an error show only that errors are about 1 in n."""
    return 2 / (2 + trials)


def _logistic_regression(features: Floats, truth: Floats, weights: Floats) -> list[float]:
    """The factors under which the true choices are likeliest. The first is never below 0.

    `features` are by case, choice and factor, `truth` by case and choice, and `weights` by case.
    """
    doubt = _doubt(1 / float(weights @ weights))
    wanted = (truth * (1 - doubt) + doubt / truth.shape[1]) * weights[:, None]
    units = np.maximum(np.abs(features).mean(axis=(0, 1)), 1e-6)
    features = features / units

    def loss(factors: Floats) -> tuple[float, Floats]:
        logs = log_softmax(features @ factors)
        return -float((wanted * logs).sum()), np.tensordot(np.exp(logs) * weights[:, None] - wanted, features)

    bounds = [(0, None)] + [(None, None)] * (len(units) - 1)
    return list(map(float, minimize(loss, np.zeros(len(units)), jac=True, bounds=bounds).x / units))
