"""Each kind of question, worked again from what is printed: in fractions, or by other libraries."""

import re
from fractions import Fraction as F
from math import log
from statistics import linear_regression, mean, pvariance, stdev

import numpy as np
from scipy.special import expit
from scipy.stats import entropy
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import accuracy_score, mutual_info_score, precision_score, recall_score
from sklearn.neighbors import KNeighborsClassifier

NUMBER = r"−?\d+(?:\.\d+)?"


def number(text):
    return F(text.replace("−", "-"))


def numbers(text):
    return [number(found) for found in re.findall(NUMBER, text)]


def rows(question):
    return [[number(cell) for cell in row[1:]] for row in question.table]


def line_loss(question):
    b, sign, w = re.search(r"ŷ = (\d+) ([+−]) (\d)x", question.text).groups()
    w, (penalty,) = number(sign + w), numbers(question.tasks[2])
    loss = sum((y - int(b) - w * x) ** 2 for x, y in zip(*rows(question), strict=True))
    return [loss, loss / 4, loss + penalty * w * w]


def best_line(question):
    w, b = linear_regression(*([float(v) for v in row] for row in rows(question)))
    return [w, b, b + w * numbers(question.tasks[1])[0]]


def slope_steps(question):
    a = int(re.search(r"= (\d?)\(w", question.text)[1] or 1)
    *_, best, _, w, rate = numbers(question.text)
    shrink = 1 - 2 * a * rate
    return [best + (w - best) * shrink, best + (w - best) * shrink**2, F(1, a)]


def line_steps(question):
    (w, b, rate), found = numbers(question.text), []
    for _ in range(2):
        misses = [(y - b - w * x, x) for x, y in zip(*rows(question), strict=True)]
        w += 2 * rate * sum(e * x for e, x in misses)
        b += 2 * rate * sum(e for e, _ in misses)
        found += [w, b]
    return found


def bias_and_variance(question):
    (truth, noise), fits = numbers(question.text), rows(question)[1]
    error = mean((fit - truth) ** 2 for fit in fits) + noise**2
    return [mean(fits), (mean(fits) - truth) ** 2, pvariance(fits), error]


def k_fold(question):
    pairs = list(zip(*rows(question), strict=True))
    fits = {k: mean(y for fold, y in pairs if fold != k) for k in (1, 2, 3)}
    errors = [mean((y - fits[k]) ** 2 for fold, y in pairs if fold == k) for k in fits]
    return [*fits.values(), *errors, mean(errors)]


def best_split(question):
    def bits(a, b):
        return mutual_info_score(a, b) / log(2)

    _, sky, wind, labels = (row[1:] for row in question.table)
    gains = [bits(feature, labels) for feature in (sky, wind)]
    ratios = [gains[0] / bits(sky, sky), gains[1] / bits(wind, wind)]
    ginis = []
    for feature in (sky, wind):
        said = list(zip(feature, labels, strict=True))
        counts = [(said.count((v, "yes")), said.count((v, "no"))) for v in set(feature)]
        ginis.append(sum(F(2 * yes * no, 8 * (yes + no)) for yes, no in counts))
    wins = gains[0] > gains[1], ratios[0] > ratios[1], ginis[0] < ginis[1]
    chosen = ["sky" if won else "wind" for won in wins]
    return [bits(labels, labels), *gains, *ratios, *ginis, *chosen]


def cells(table):
    return [[float(number(cell)) for cell in row[1:]] for row in table]


def terms(text):
    """The signed numbers of a sum such as 3 + 2x₁ − 4x₂."""
    return numbers(text.replace("− ", "−"))


def errors_by_degree(question):
    train, validation = (dict(zip(s.x, s.y, strict=True)) for s in question.chart.series)
    best, last = min(validation, key=validation.get), max(train)
    assert sorted(train.values(), reverse=True) == list(train.values())
    assert sorted(validation.values())[1] > validation[best] + 0.3
    verdict = "overfits" if numbers(question.tasks[1])[0] > best else "underfits"
    return [best, verdict, round(validation[last] - train[last], 1)]


early_stopping = errors_by_degree


def learning_rates(question):
    by_end = sorted(question.chart.series, key=lambda run: run.y[-1])
    good, slow, growing = (numbers(run.name)[0] for run in by_end)
    assert by_end[1].y[-1] < by_end[1].y[0] < by_end[2].y[-1] <= 12.4
    return [growing, good, slow]


def lasso_paths(question):
    paths, (penalty,) = question.chart.series[:4], numbers(question.tasks[1])
    used = sum(np.interp(float(penalty), path.x, path.y) != 0 for path in paths)
    return ["lasso", used, max(path.x[-1] for path in paths)]


def scattered_fits(question):
    (truth,) = numbers(question.text)
    fits = {
        round(mean(dots.x)): np.array(dots.y) - int(truth) for dots in question.chart.series[1:]
    }
    by_traits = {(abs(e.mean()) > 2, e.std() > 1.5): model for model, e in fits.items()}
    lowest = min(fits, key=lambda model: (fits[model] ** 2).mean())
    return [by_traits[True, False], by_traits[False, True], lowest]


def weighted_sum(question):
    b, w, v, u = terms(question.text)[:4]
    area, age, garden, price = (row[1] for row in question.table)
    fit = b + w * int(area) + v * int(age) + u * (garden == "yes")
    return [fit, int(price) - fit, v * numbers(question.tasks[1])[0]]


def ridge_and_lasso(question):
    (spreads, products), (penalty,) = (
        np.array(cells(question.table[1:])),
        numbers(question.tasks[1]),
    )
    x = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * np.sqrt(spreads) / 2
    y, penalty = x @ (products / spreads), float(penalty)
    models = LinearRegression(), Ridge(penalty), Lasso(penalty / 8, tol=1e-12)
    return [*(w for model in models for w in model.fit(x, y).coef_), 2 * abs(products).max()]


def nearest_neighbours(question):
    x, new = np.transpose(cells(question.table[1:3])), [list(map(float, numbers(question.text)))]
    model = KNeighborsClassifier(int(numbers(question.tasks[1])[0])).fit(x, question.table[3][1:])
    return [model.kneighbors(new)[1][0, 0] + 1, model.predict_proba(new)[0, 0], *model.predict(new)]


def logistic_prediction(question):
    (b, w, v), ((first,), (second,)) = terms(question.text), rows(question)
    z = b + w * first + v * second
    p = expit(float(z))
    return [z, p, "positive" if p > numbers(question.tasks[1])[0] else "negative", second - z / v]


def confusion_matrix(question):
    counts = np.array(cells(question.table[1:]), int).ravel()
    truth, called = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    assert counts.sum() == numbers(question.text)[0]
    scores = recall_score(truth, called), precision_score(truth, called)
    return [1 - accuracy_score(truth, called), *scores, truth.mean()]


def sample_mean(question):
    (values,), (sigma,), (times,) = (
        rows(question),
        *map(numbers, (question.text, question.tasks[2])),
    )
    return [mean(values), sigma**2 / len(values), len(values) * times**2]


def bootstrap_error(question):
    sample, *resamples = rows(question)
    assert len(set(sample)) == 4 and all(set(drawn) <= set(sample) for drawn in resamples)
    means = list(map(mean, resamples))
    return [*means, stdev(means), F(81, 256)]


def one_standard_error(question):
    models = list(zip(*rows(question), strict=True))
    best, lowest, spread = min(models, key=lambda model: model[1])
    return [best, lowest + spread, min(d for d, error, _ in models if error <= lowest + spread)]


def honest_error(question):
    model, validation, test = min(zip(*rows(question), strict=True), key=lambda model: model[1])
    return [model, test, test - validation]


def class_entropy(question):
    (counts,) = cells(question.table[1:])
    assert sum(counts) == numbers(question.text)[0]
    return [log(sum(counts) / counts[0], 2), entropy(counts, base=2), entropy([1, 1, 1], base=2)]


def regression_split(question):
    points, (new,) = list(zip(*rows(question), strict=True)), numbers(question.tasks[2])

    def predict(cut, at):
        return mean(y for x, y in points if (x < cut) == (at < cut))

    sums = {c: sum((y - predict(c, x)) ** 2 for x, y in points) for c in numbers(question.tasks[0])}
    best = min(sums, key=sums.get)
    return [*sums.values(), best, predict(best, new)]


def post_pruning(question):
    train, held = np.reshape(cells(question.table[1:]), (2, 2, 2))
    split = held[train.argmax(axis=0), [0, 1]].sum()
    leaf = held[train.sum(axis=1).argmax()].sum()
    return [split, leaf, "keep it" if split > leaf else "prune it"]


def cost_complexity(question):
    (alpha,) = numbers(question.tasks[0])
    costs = {leaves: r + alpha * leaves for leaves, r in zip(*rows(question), strict=True)}
    assert sorted(costs.values())[1] > min(costs.values())
    return [*costs.values(), min(costs, key=costs.get)]


def out_of_bag(question):
    (fits,), seen = cells(question.table[1:2]), question.table[2][1:]
    outside = mean(fit for fit, saw in zip(fits, seen, strict=True) if saw == "no")
    return [mean(fits), outside, (numbers(question.text)[0] - outside) ** 2]
