import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.demos.core.description import plain_text
from bvstudio.engine.descent.model_loss import LOG_LOSS, SQUARED, SQUARED_PROBABILITY, ModelLoss
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from tests.look import click, faults, marks

DEMO = "descent.training"
RANDOM = np.random.RandomState(0)
X = RANDOM.normal(size=(40, 2)) * (1, 5) + (0, 20)
Y = X @ (2, -0.3) + RANDOM.normal(size=40)
SICK = (Y + 2 * RANDOM.normal(size=40) > -6).astype(int)
TABLE = {"a": X[:, 0], "c": X[:, 1], "y": Y, "sick": SICK}
NUMBERS = {"x": "a", "y": "y", "features": ["c"]}
CLASSES = {"label": "sick", "features": ["a", "c"]}
SIX = {"u": [0.5, 1, 1.5, 3, 2, 1], "v": [1.5, 1, 0.5, 0.5, 2, 2.5], "y": [0, 0, 0, 1, 1, 1]}


def result(data=None, **settings):
    return compute(DEMO, data, **settings)["result"]


def codes(report):
    return [notice["code"] for notice in report["notices"]]


def pressed(label):
    scene = new_scene(DEMO)
    scene = scene.after(next(a for a in scene.demo.actions if a.label == label), None)
    return scene, run(scene)


def test_a_step_by_hand():
    settings = {"degree": 2, "scale": "none", "rate": 0.01, "steps": 1}
    got = result("three_points", **settings)
    assert got["loss"][0] == pytest.approx(83 / 3)
    assert got["weights"] == pytest.approx({"intercept": 0.1, "x": 0.68 / 3, "x^2": 1.72 / 3})
    assert got["validation_error"] is got["best_step"] is None
    scene = new_scene(DEMO, open_data("three_points"), settings | {"page": "update", "weight": 2})
    working = plain_text(run(scene).describe(scene.view).working["update"])
    assert "= −(2/3) × 86 = −57.33\n" in working and working.endswith("= 0.5733")


def test_ngs_houses(reference_dir):
    rows = np.loadtxt(reference_dir / "textbooks" / "ng_houses.csv", delimiter=",")[1:]
    table = dict(zip("abcdy", rows.T, strict=True))
    got = result(table, x="a", y="y", features=list("bcd"), rate=0.05, steps=1000, test_share=0)
    standard = [363.16, 110.56, -21.27, -32.71, -37.97]
    assert list(got["standard_weights"].values()) == pytest.approx(standard, abs=0.005)
    in_units = np.array(standard[1:]) / rows[:, :4].std(axis=0)
    assert list(got["weights"].values())[1:] == pytest.approx(in_units, rel=3e-4)


def test_ngs_six_points_which_are_separable():
    report = compute(DEMO, SIX, label="y", scale="none", rate=0.1, steps=10_000)
    weights = report["result"]["weights"]
    assert weights["intercept"] == pytest.approx(-14.22240998, abs=1e-8)
    assert (weights["u"], weights["v"]) == pytest.approx((5.2812, 5.0782), abs=5e-5)
    assert (codes(report), report["result"]["status"]) == (["separable"], "unfinished")


@pytest.mark.parametrize("reduction", ["sum", "mean"])
@pytest.mark.parametrize("columns", [NUMBERS, CLASSES])
def test_with_a_penalty_descent_ends_where_scikit_learn_does(columns, reduction):
    got = result(TABLE, **columns, penalty=3, reduction=reduction, test_share=0)
    z = StandardScaler().fit_transform(X)
    theirs = Ridge(3).fit(z, Y)
    total = ((Y - theirs.predict(z)) ** 2).sum()
    if columns is CLASSES:
        theirs = LogisticRegression(C=1 / 6, tol=1e-10).fit(z, SICK)
        total = log_loss(SICK, theirs.predict_proba(z), normalize=False)
    wanted = np.append(theirs.intercept_, theirs.coef_)
    assert list(got["standard_weights"].values()) == pytest.approx(wanted, abs=1e-5)
    loss = (total + 3 * (theirs.coef_**2).sum()) / (40 if reduction == "mean" else 1)
    assert (got["loss"][-1], got["train_error"][-1]) == pytest.approx((loss, total / 40), rel=1e-5)
    assert got["status"] == "converged"


@pytest.mark.parametrize("row", [SQUARED, LOG_LOSS, SQUARED_PROBABILITY])
def test_gradients_agree_with_finite_differences_and_batches_add_up(row):
    loss = ModelLoss(np.column_stack([np.ones(40), X / 9]), SICK * 1.0, row, 2.0, mean=False)
    w, h = np.array([0.3, -1, 0.5]), 1e-5 * np.eye(3)
    wanted = (loss(w + h) - loss(w - h)) / 2e-5
    assert sum(loss.gradient_parts(w)) == pytest.approx(wanted)
    batches = np.split(np.arange(40), [7])
    assert sum(sum(loss.gradient_parts(w, rows)) for rows in batches) == pytest.approx(wanted)


@pytest.mark.parametrize(
    "way", [{"optimizer": "adam", "schedule": "step"}, {"batch": 7, "schedule": "inverse_root"}]
)
def test_a_line_trains_as_it_does_on_the_loss_surface(way):
    settings = {"x": "a", "y": "y", "rate": 0.05, "steps": 30, "reduction": "mean", **way}
    line = compute("descent.surface", TABLE, scale="standard", **settings)["result"]
    got = result(TABLE, test_share=0, **settings)
    assert got["loss"] == pytest.approx(line["loss"])
    assert got["weights"] == pytest.approx({"intercept": line["b"][-1], "a": line["w"][-1]})


def test_validation_rows_change_no_weight():
    def trained(value, level):
        table = {"a": [*X[:39, 0], value], "kind": [*"pqr" * 13, level], "y": Y}
        return compute(DEMO, table, x="a", y="y", features=["kind"], degree=2, test_rows="40")

    usual, wild = trained(0.5, "p"), trained(1e6, "A new level")
    weights = usual["result"]["weights"]
    assert weights == wild["result"]["weights"] and codes(wild) == ["unseen_level"]
    predicted = weights["intercept"] + 0.5 * weights["a"] + 0.25 * weights["a^2"]
    errors = usual["result"]["validation_error"]
    assert (errors[0], errors[-1]) == pytest.approx((Y[39] ** 2, (Y[39] - predicted) ** 2))


def test_a_constant_column_gets_no_weight_and_twins_share_theirs():
    table = TABLE | {"one": np.full(40, 0.1), "twin": X[:, 0]}
    report = compute(DEMO, table, x="a", y="y", features=["one", "twin"], test_share=0)
    slope, intercept = np.polyfit(X[:, 0], Y, 1)
    wanted = {"intercept": intercept, "a": slope / 2, "one": 0, "twin": slope / 2}
    assert report["result"]["weights"] == pytest.approx(wanted)
    assert codes(report) == ["undetermined"]


def test_of_three_classes_one_is_told_from_the_rest():
    table = {"a": X[:, 0], "kind": [*"rpqp" * 10]}
    for positive, share in (("", 0.25), ("p", 0.5)):
        report = compute(DEMO, table, label="kind", positive=positive, degree=0, test_share=0)
        odds = report["result"]["weights"]["intercept"]
        assert odds == pytest.approx(np.log(share / (1 - share)))
        assert codes(report) == ["one_against_rest"]


@pytest.mark.parametrize(
    ("data", "settings", "said"),
    [
        (SIX | {"y": [1] * 6}, {"label": "y"}, "both in the class “1” and outside"),
        (SIX, {"label": "y", "positive": "2"}, "not one of 0, 1"),
        (SIX, {"label": "y", "model": "polynomial"}, "predicts numbers"),
        (None, {"model": "logistic"}, "needs a label"),
        ("auto", {"label": "origin", "degree": 15}, "the limit is 500"),
        ("moons", {"degree": 15, "steps": 100_000}, "at most 14,705 steps"),
        ({"x": [1e30, 2e30], "y": [1, 2]}, {"degree": 15, "scale": "none"}, "Standardise"),
    ],
)
def test_what_cannot_work_is_refused(data, settings, said):
    with pytest.raises(ValueError, match=said):
        result(data, **settings)


@pytest.mark.parametrize(("share", "status"), [(0.95, "converged"), (1.05, "diverged")])
def test_the_rate_limit_divides_convergence_from_divergence(share, status):
    limit = result(TABLE, **NUMBERS, penalty=20, steps=1)["rate_limit"]
    assert result(TABLE, **NUMBERS, penalty=20, rate=share * limit)["status"] == status


def test_a_picked_rate_follows_the_penalty_and_the_users_own_stays():
    scene = new_scene(DEMO, open_data(TABLE), NUMBERS)
    assert run(scene.edited({"penalty": 1e4})).result.run.status != "diverged"
    assert scene.edited({"rate": 0.033}).edited({"degree": 5}).settings.rate == 0.033


def test_the_model_can_be_changed_both_ways_on_a_table():
    first = new_scene(DEMO, open_data("penguins"))
    classes = first.edited({"model": "logistic"})
    assert run(classes).result.run.loss[0] == pytest.approx(np.log(2))
    assert classes.edited({"model": "polynomial"}).settings == first.settings


def test_many_rows_report_progress_and_can_be_cancelled():
    x, shares = np.linspace(0, 1, 200_000), []

    def tick(share):
        shares.append(share)
        if share > 0.11:
            raise InterruptedError

    table = open_data({"x": x, "sick": np.arange(200_000) % 3 == 0})
    with pytest.raises(InterruptedError):
        run(new_scene(DEMO, table, {"label": "sick", "steps": 500}), tick)
    assert shares[-1] < 0.12


def test_stopping_early_beats_going_on_and_acts_like_a_penalty(show):
    canvas = show(DEMO)
    got = canvas.outcome.result
    errors, best = got.validation_error, got.best_step
    assert best == errors.argmin() and errors[-1] > 1.5 * errors[best]
    assert marks(canvas, "loss")["best step"].x[0] == best and faults(canvas) == []
    canvas.edited.emit({"page": "stopping", "frame": best})
    assert "acts like a penalty" in canvas.figure.caption and faults(canvas) == []
    drawn = marks(canvas, "model")
    penalty = float(canvas.figure.caption.partition("λ = ")[2].split()[0])
    powers = drawn["train"].x[:, None] ** np.arange(1, 10)
    scaler = StandardScaler().fit(powers)
    ridge = Ridge(penalty).fit(scaler.transform(powers), drawn["train"].y)
    wanted = ridge.predict(scaler.transform(drawn["other"].x[:, None] ** np.arange(1, 10)))
    assert drawn["other"].y == pytest.approx(wanted)
    assert np.median(np.abs(drawn["fit"].y - wanted)) < 0.05


def test_the_example_with_a_penalty_does_not_overtrain():
    errors = pressed("With a penalty")[1].result.validation_error
    assert errors[-1] < 1.05 * errors.min()


def test_squared_loss_stalls_only_from_a_wrong_start():
    scene, outcome = pressed("Log loss against squared loss")
    log, squared = (trail.run.loss[-1] for trail in outcome.picture.mistakes)
    assert log < 0.2 < 0.7 < squared and "flat" in outcome.describe(scene.view).caption
    assert "flat" not in run(scene.edited({"start": "zero"})).describe(scene.view).caption


def test_the_boundary_is_where_the_reported_weights_give_even_odds(qtbot, show):
    canvas = show(DEMO, TABLE, **CLASSES)
    weights, line = canvas.outcome.result.numbers()["weights"], marks(canvas, "model")["fit"]
    odds = weights["intercept"] + weights["a"] * line.x + weights["c"] * line.y
    assert np.isfinite(odds).sum() > 20 and np.nanmax(np.abs(odds)) < 1e-9
    click(qtbot, canvas, "weights", 0, 1)
    assert canvas.words.working["update"].lines[0][0].text == "z₂ is the column c, standardised."


def test_many_rows_descend_as_a_plain_loop_does():
    x = np.random.RandomState(1).normal(size=(300, 2))
    y, w = x @ (1, -2) + np.sin(9 * x[:, 0]), np.zeros(3)
    table, columns = {"a": x[:, 0], "c": x[:, 1], "y": y}, np.column_stack([np.ones(300), x])
    for _ in range(5):
        w -= 0.001 * (-2 * (y - columns @ w)[:150] @ columns[:150] + 8 * w * (0, 1, 1))
    way = {"scale": "none", "reduction": "sum", "penalty": 4, "rate": 0.001, "steps": 5}
    got, squares = result(table, **NUMBERS, **way, train_rows="1-150"), (y - columns @ w) ** 2
    assert list(got["weights"].values()) == pytest.approx(w)
    assert got["loss"][-1] == pytest.approx(squares[:150].sum() + 4 * w[1:] @ w[1:])
    assert got["validation_error"][-1] == pytest.approx(squares[150:].mean())


def test_an_exact_fit_has_no_error_but_rounding():
    data = open_data({"x": [0.1, 0.7, 1.3, 2.9], "y": [1.3, 3.1, 4.9, 9.7]})
    scene = new_scene(DEMO, data, {"degree": 1, "test_share": 0, "rate": 0.2, "frame": -1})
    assert run(scene).describe(scene.view).facts["train_error"] == "0"
