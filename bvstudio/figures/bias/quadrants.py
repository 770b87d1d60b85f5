"""bias.quadrants: four targets on one scale."""

from bvstudio.demos.bias.quadrants import DEMO, Quadrants, QuadrantView, target_name
from bvstudio.demos.core.description import Description, Words
from bvstudio.figures.bias.common.dartboard import REACH, draw_aim, draw_target, target_plot
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.figure import Figure
from bvstudio.text import exact, tr


@draws(DEMO)
def draw(figure: Figure, picture: Quadrants, view: QuadrantView, words: Description) -> None:
    for corner in range(len(picture.trials)):
        _draw_corner(figure, picture, view, words, corner)


def _draw_corner(
    figure: Figure, picture: Quadrants, view: QuadrantView, words: Description, corner: int
) -> None:
    row, column = divmod(corner, 2)
    trial, darts = picture.trials[corner], picture.darts[corner][: view.frame]
    target, notes = f"target {corner + 1}", f"notes {corner + 1}"
    # The targets meet in the middle, and their notes stand outside.
    side = 0.18 if figure.tall else 0.25
    figure.place(
        **{
            target: (0.5 if column else side, 0.5 * row, 0.5 - side, 0.5),
            notes: ((1 - side) * column, 0.5 * row, side, 0.455),
        }
    )

    plot = target_plot(figure, target, picture.radius, below=0.2)
    draw_target(plot, picture.radius, darts, aimed=True)
    if view.show_aim and len(darts) > 1:
        draw_aim(plot, picture.radius, darts, aimed=True)
    chosen = vars(trial.model) | {
        "points": trial.universes.points,
        "universes": trial.universes.count,
    }
    plot.respond(
        click=lambda x, y: figure.go("bias.target", **chosen),
        hover=lambda x, y: tr(
            "The outer ring has radius {radius}. Click to open this model.",
            radius=exact(picture.radius),
        ),
    )

    plot.text("model", target_name(trial), 0, -REACH * picture.radius, side="s", size=20)
    if view.show_verdict:
        board = figure.board(notes)
        _, bias_squared, variance = words.tables["targets"].rows[corner]
        lines = [
            Words(f"{tr('bias²')} {bias_squared}", "bias"),
            Words(f"{tr('variance')} {variance}", "variance"),
        ]
        if picture.bias_holds and picture.variance_holds:
            lines.insert(0, Words(tr("High bias") if row else tr("Low bias"), bold=True))
            lines.insert(2, Words(tr("High variance") if column else tr("Low variance"), bold=True))
        for index, line in enumerate(lines):
            x, y = (
                board.x.high * (1 - column),
                board.y.low / 2 + 32 * (index - (len(lines) - 1) / 2),
            )
            board.text(f"line {index}", (line,), x, y, side="e" if column else "w", size=22)
