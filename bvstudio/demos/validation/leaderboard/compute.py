"""The numbers of the Leaderboard demo."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bvstudio.data.table import Table
from bvstudio.data.world import FORMULA, Data, Design
from bvstudio.demos.common.sample import Sample, draw_points, load_sample
from bvstudio.demos.common.thinning import thinning_notices
from bvstudio.demos.core.demo import Result
from bvstudio.demos.validation.common.notices import unsure_notices
from bvstudio.demos.validation.leaderboard.settings import LeaderboardSettings
from bvstudio.engine.basics import Floats, Ints, Samples, Tick, part_of, stream
from bvstudio.engine.metrics import rounding_error
from bvstudio.engine.models.polynomial import PolynomialFits
from bvstudio.engine.selection.contest import Entries, fit_entries, leaders
from bvstudio.notices import Notice, UserError
from bvstudio.text import N_, tr

# Rows fitted or scored in all universes together: a few seconds of work.
MOST_WORK = 60_000_000
# Models × universes. Every fit is kept.
MOST_FITS = 250_000
PEEKS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True, eq=False)
class Way:
    """A way of choosing. In each universe: its model, and that model's two test errors."""

    model: Ints
    public: Floats
    private: Floats

    def numbers(self, shown: int, degrees: Ints) -> dict[str, object]:
        return {
            "model": self.model[shown] + 1,
            "degree": degrees[self.model[shown]],
            "public_error": self.public[shown],
            "private_error": self.private[shown],
            "mean_public_error": self.public.mean(),
            "mean_private_error": self.private.mean(),
            "share_worse_in_private": (self.private > self.public).mean(),
            "public_errors": self.public,
            "private_errors": self.private,
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class LeaderboardResult(Result):
    settings: LeaderboardSettings
    sample: Sample
    entries: Entries
    refit: PolynomialFits
    # The universe that is shown, from 0; its four sets; and each model's errors there.
    shown: int
    sets: tuple[Samples, ...]
    validation: Floats
    public: Floats
    private: Floats
    leaders: Ints
    winner: Way
    honest: Way
    # The leader's errors after so many peeks, of shape (peeks, universes).
    peeks: Ints
    public_by_peeks: Floats
    private_by_peeks: Floats

    def private_rank(self, model: int) -> int:
        return int((self.private < self.private[model]).sum()) + 1

    def numbers(self) -> Mapping[str, object]:
        degrees = self.entries.degrees
        rank = {"private_rank": self.private_rank(self.leaders[-1])}
        return {
            "degrees": degrees,
            "validation_errors": self.validation,
            "public_errors": self.public,
            "private_errors": self.private,
            "winner": self.winner.numbers(self.shown, degrees) | rank,
            "honest": self.honest.numbers(self.shown, degrees),
            "peeks": self.peeks,
            "mean_public_by_peeks": self.public_by_peeks.mean(axis=1),
            "mean_private_by_peeks": self.private_by_peeks.mean(axis=1),
        }


def run_contest(data: Data, settings: LeaderboardSettings, tick: Tick) -> LeaderboardResult:
    sizes = [
        settings.points,
        settings.validation_points,
        settings.public_points,
        settings.private_points,
    ]
    peeks = np.array([n for n in PEEKS if n < settings.models] + [settings.models])
    _check_size(settings, sum(sizes[:3]) * settings.models + sizes[3] * (len(peeks) + 1))
    sample = load_sample(data, replace(settings, points=sum(sizes)))
    sets, notices = _deal(data, sample, settings, sizes, part_of(tick, 0, 0.2))
    train, validation, public, private = sets

    models, universes = np.arange(settings.models), np.arange(settings.universes)
    shown = min(settings.universe, settings.universes) - 1
    lots = stream(settings.seed, "rows of models").random_sample((len(models), settings.points))
    kept = max(round(settings.row_share * settings.points), 1)
    rows = np.sort(lots.argsort(axis=1)[:, :kept], axis=1)
    degrees, penalty = 1 + models % settings.max_degree, (settings.penalty, settings.scale)
    entries = fit_entries(train, degrees, rows, *penalty, part_of(tick, 0.2, 0.6))
    on_validation = entries.errors(models[:, None], universes, validation, part_of(tick, 0.6, 0.65))
    on_public = entries.errors(models[:, None], universes, public, part_of(tick, 0.65, 0.7))
    floor = rounding_error(train.y, "mse")
    leading = leaders(on_public, floor)
    tops, chosen = leading[peeks - 1], leaders(on_validation, floor)[-1]

    both = Samples(*(np.hstack(pair) for pair in zip(train, validation, strict=True)))
    kinds, refit = np.unique(degrees[chosen], return_inverse=True)
    all_rows = np.tile(np.arange(both.x.shape[1]), (len(kinds), 1))
    refits = fit_entries(both, kinds, all_rows, *penalty, part_of(tick, 0.7, 0.8))

    # The private rows come in only now, when every choice has been made.
    honest = Way(
        chosen,
        refits.errors(refit, universes, public, part_of(tick, 0.8, 0.82)),
        refits.errors(refit, universes, private, part_of(tick, 0.82, 0.85)),
    )
    tops_public = on_public[tops, universes]
    tops_private = entries.errors(tops, universes, private, part_of(tick, 0.85, 0.95))
    winner = Way(tops[-1], tops_public[-1], tops_private[-1])
    averaged = np.array([winner.private, honest.public, honest.private])
    notices += unsure_notices(bool(entries.determined.all()), averaged, floor)
    notices += thinning_notices(max(rows.x.shape[1] for rows in sets))
    return LeaderboardResult(
        notices=(*sample.notices, *notices),
        settings=settings,
        sample=sample,
        entries=entries,
        refit=refits.fits(refit[shown], shown),
        shown=shown,
        sets=tuple(Samples(x[shown].copy(), y[shown].copy()) for x, y in sets),
        validation=on_validation[:, shown],
        public=on_public[:, shown],
        private=entries.errors(models, shown, private, part_of(tick, 0.95, 1)),
        leaders=leading[:, shown],
        winner=winner,
        honest=honest,
        peeks=peeks,
        public_by_peeks=tops_public,
        private_by_peeks=tops_private,
    )


def _check_size(settings: LeaderboardSettings, work: int) -> None:
    most = min(MOST_WORK // work, MOST_FITS // settings.models)
    if settings.universes > most:
        message = tr(
            "With this many models and rows, universes may be at most {most}.",
            most=f"{most:,}",
        )
        if most < 2:
            message = tr("That is too much work. Use fewer models or fewer rows.")
        raise UserError(message, "universes")


def _deal(
    data: Data, sample: Sample, settings: LeaderboardSettings, sizes: list[int], tick: Tick
) -> tuple[list[Samples], list[Notice]]:
    """The training, validation, public and private rows of every universe."""
    universes, pool = settings.universes, sample.train
    if data is FORMULA:
        uses = "train", "validation", "public", "private"
        # Rows that score are drawn independently, so that one look at them is a fair estimate.
        designs: tuple[Design, ...] = settings.design, "random", "random", "random"
        parts = zip(uses, designs, sizes, strict=True)
        return [draw_points(settings, (universes, n), design, use) for use, design, n in parts], []
    if sum(sizes[:3]) >= len(pool):
        message = tr(
            "The training, validation and public rows take {taken} rows, and the data has {rows}. "
            "At least one must be left as a private row.",
            taken=f"{sum(sizes[:3]):,}",
            rows=f"{len(pool):,}",
        )
        raise UserError(message, "points")
    random, used = stream(settings.seed, "deals"), min(sum(sizes), len(pool))
    deals = np.empty((universes, used), dtype=np.intp)
    for universe in range(universes):
        tick(universe / universes)
        deals[universe] = random.permutation(len(pool))[:used]
    template = N_("Each universe is dealt {used} of the table's {rows} rows at random.")
    notice = Notice("rows_dealt", template, used=f"{used:,}", rows=f"{len(pool):,}")
    sets = [
        Samples(pool.x[part], pool.y[part]) for part in np.split(deals, np.cumsum(sizes[:3]), 1)
    ]
    return sets, [notice] * (isinstance(data, Table) and used < len(pool))
