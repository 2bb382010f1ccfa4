import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QVector3D
from PySide6.QtWidgets import QPushButton, QWidget

from core.game.dice import FACES, ROLLS, Roll
from gui.felt.cube import Cube, face_up, turn_about
from gui.felt.flight import flights, waiting
from gui.felt.throw import Throw

TABLE, LANDING = QRectF(0, 0, 900, 500), QRectF(0, 150, 900, 150)


@pytest.fixture
def table(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.resize(600, 300)
    return widget


@pytest.mark.parametrize("face", FACES)
def test_opposite_faces_add_up_to_seven(face):
    turn = face_up(face, 0)
    turned_over = turn_about(QVector3D(1, 0, 0), 180) * turn
    assert [Cube(QPointF(), 1, each).faces_in_view()[0] for each in (turn, turned_over)] == [face, 7 - face]


def test_every_throw_leaves_the_edge_meets_the_wall_and_ends_on_its_roll():
    for style, roll in enumerate(ROLLS):
        paths = flights(roll, TABLE, LANDING, style)
        for flight, start, face in zip(paths, waiting(TABLE, LANDING), roll, strict=True):
            assert flight.at(0).ground == start.ground
            assert flight.at(0).faces_in_view() == start.faces_in_view()
            assert 0 < TABLE.right() - flight.at(flight.hits_at).ground.x() < start.size
            assert all(TABLE.contains(flight.at(step / 40).middle) for step in range(41))
            assert (flight.at(1).faces_in_view()[0], flight.at(1).lift) == (face, 0)


@pytest.mark.slow
def test_a_throw_lands_once_whether_it_ends_or_is_cut_short(table, qtbot):
    throw, landings = Throw(table), []
    throw.landed.connect(lambda: landings.append(throw.roll))
    table.show()
    throw.throw(Roll(1, 2))
    throw.throw(Roll(3, 4))
    throw.land()
    throw.land()
    with qtbot.waitSignal(throw.landed):
        throw.throw(Roll(5, 6))
    assert landings == [(1, 2), (3, 4), (5, 6)]
    assert [cube.faces_in_view()[0] for cube in throw.cubes()] == [5, 6]


def test_the_sheet_follows_its_table_and_lets_clicks_through(table):
    under = QPushButton("Bet", table)
    throw = Throw(table)
    table.show()
    table.resize(800, 400)
    assert throw.geometry() == table.rect()
    assert table.childAt(under.geometry().center()) is under
