"""Operations called in process, with JSON data in and out."""

from rollwright.rules.answers import lookup_answer, odds_answer, play_answer
from rollwright.rules.catalog import operation_named
from rollwright.rules.operation import Play
from rollwright.rules.parsing import parse


def ask(name, data, **roll):
    operation = operation_named(name)
    given = parse(operation.input, data)
    if isinstance(operation, Play):
        return play_answer(operation, given, **roll)
    return lookup_answer(operation, given)


def odds(name, data):
    play = operation_named(name)
    return odds_answer(play, parse(play.input, data))["odds"]
