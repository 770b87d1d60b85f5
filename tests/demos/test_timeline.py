from bvstudio.demos.core.timeline import END, Timeline


def walk(move, position):
    path = [position]
    while (position := move(*position)) != path[-1]:
        path.append(position)
    return path


def test_the_clicker_visits_stops_and_unfolds_neighbouring_ones():
    timeline = Timeline(0, 100, str, stops=(1, 10), phases=2)
    path = [(0, END), (1, 0), (1, 1), (1, END), (10, END), (100, END)]
    assert walk(timeline.next_stop, path[0]) == path
    assert walk(timeline.previous_stop, path[-1]) == path[::-1]


def test_a_position_is_clamped():
    timeline = Timeline(1, 5, str, phases=2)
    assert timeline.clamp(END) == timeline.clamp(99) == (5, END)
    assert timeline.clamp(0, 1) == (1, END)
    assert timeline.clamp(3, 7) == (3, END)


def test_a_long_run_scrubs_on_a_log_scale():
    timeline = Timeline(0, 999_999, str)
    assert [timeline.at_share(share) for share in (0, 0.5, 1)] == [0, 999, 999_999]
    assert Timeline(0, 100, str).at_share(0.5) == 50
