import numpy as np
import pytest

import bvstudio
from bvstudio.data.evolution import EVOLUTION
from bvstudio.engine.basics import stream

EVERYTHING = {"degree": 2, "features": "hp,height,weight", "feature_degree": 2}


def draw(rows, noise=8.0):
    return EVOLUTION.draw(stream(1, "train"), rows, noise)


def error_of(demo, **settings):
    return bvstudio.compute(demo, **settings)["result"]["test_error"]


def test_a_saved_seed_keeps_its_points():
    table = draw(8)
    assert table.names() == ["cp", "cp_new", "species", "hp", "weight", "height"]
    assert [[column.cell(row) for column in table.columns] for row in (0, 1, 2, 7)] == [
        [262.0, 495.9, "Finchet", 46.0, 7.37, 0.35],
        [115.0, 117.2, "Grubbet", 35.0, 2.68, 0.35],
        [215.0, 255.7, "Mothlet", 43.0, 3.44, 0.45],
        [449.0, 981.1, "Vulpet", 69.0, 6.43, 0.44],
    ]


def test_more_rows_keep_the_first_and_the_levels():
    for few, many in zip(draw(2).columns, draw(50).columns, strict=True):
        assert (few.values == many.values[:2]).all()
        assert few.levels == many.levels


def test_species_multiply_cp_and_the_last_is_rare_and_strong():
    cp, new, species, hp, weight, height = (c.values for c in draw(4000, noise=0).columns)
    for code, factor in enumerate([1.9, 1.1, 1.1]):
        assert (new / cp)[species == code] == pytest.approx(factor, abs=0.01)
    rare = species == 3
    assert [(new / cp)[rare].min(), (new / cp)[rare].max()] == pytest.approx([2.1, 2.7], abs=0.05)
    assert rare.mean() < 0.15 and rare[cp.argmax()]
    assert np.corrcoef(cp, hp)[0, 1] > 0.9
    assert np.abs(np.corrcoef([new, weight, height])[0, 1:]).max() < 0.05


def test_noise_is_a_standard_deviation():
    added = draw(4000, 20).column("cp_new").values - draw(4000, 0).column("cp_new").values
    assert added.std() == pytest.approx(20, rel=0.05)


def test_the_default_seed_tells_the_lectures_story():
    curve = bvstudio.compute("fit.curve")["result"]
    by_degree = curve["test_errors"]
    assert curve["best"] == 3
    assert by_degree[1] > 1.9 * by_degree[3] and min(by_degree[6:]) > 10 * by_degree[3]
    species = error_of("fit.features")
    assert species < by_degree[3] / 2
    assert error_of("fit.features", **EVERYTHING) > 20 * species
    assert error_of("fit.features", **EVERYTHING, penalty=0.1) < species / 2
    assert error_of("fit.features", **EVERYTHING, penalty=100) > 5 * species
