import pytest

from bot.cards.kit.routes import Route, route_in
from bot.chat.presses import Presses, pressed
from rules.refusal import Refusal


class Lamps:
    @pressed("lamp")
    async def switch(self, interaction, room: int, lit: bool, name: str): ...


@pytest.mark.parametrize("lit", [True, False])
def test_each_argument_of_a_button_comes_back_as_it_went(lit):
    route = Route.parse(str(route_in(1).to("lamp", 3, lit, "hall: left")))
    assert Presses([Lamps()]).bind(route)[1] == [3, lit, "hall: left"]


def test_an_argument_that_no_button_was_given_is_refused():
    with pytest.raises(Refusal):
        Presses([Lamps()]).bind(route_in(1).to("lamp", 3, "maybe", "hall"))


def test_a_doubled_verb_or_an_argument_that_cannot_be_read_back_stops_the_bot_from_starting():
    class Dimmers:
        @pressed("dim")
        async def dim(self, interaction, levels: tuple): ...

    with pytest.raises(TypeError, match="two handlers"):
        Presses([Lamps(), Lamps()])
    with pytest.raises(TypeError, match="int, str or bool"):
        Presses([Dimmers()])
