"""The two ways the stand-in says no: to the bot, as Discord would, and to a test that asks for the impossible."""

import itertools


class Rejected(Exception):
    """An error answer. It is an offence when a well-behaved bot could have avoided it."""

    def __init__(self, status, code, text, *, offence=False):
        super().__init__(text)
        self.status, self.code, self.text, self.offence = status, code, text, offence


def enforce(*checks):
    if problems := list(itertools.chain(*checks)):
        raise Rejected(400, 50035, "; ".join(problems), offence=True)


def find(table, key, code):
    if key not in table:
        raise Rejected(404, code, f"unknown id {key}")
    return table[key]


def require(condition, why):
    if not condition:
        raise ValueError(f"a user could not do this: {why}")
