from bot.demo.suggestions import Suggestions


def test_a_picked_label_reaches_the_bot_as_its_value_and_other_text_as_typed():
    suggestions, choices = Suggestions(), [{"name": "Bram", "value": "#5"}]
    suggestions.label("target", choices)
    assert choices == [{"name": "Bram", "value": "Bram"}]
    assert suggestions.resolve({"target": "Bram", "say": "Bram"}) == {"target": "#5", "say": "Bram"}


def test_two_suggestions_with_one_label_keep_their_own_values():
    choices = [{"name": "Ash", "value": "#1"}, {"name": "Ash", "value": "#2"}]
    Suggestions().label("target", choices)
    assert [choice["value"] for choice in choices] == ["#1", "#2"]
