from haru.trace import ModelCall

SNEAKERS, TUMBLERS, COLD_BREW = "HR20260721001", "HR20260628003", "HR20260726004"


def route(turn):
    return "".join(agent[0].upper() for agent in turn.trace.route)


def calls(*turns):
    return sum(len(list(turn.trace.of(ModelCall))) for turn in turns)


def made(*turns):
    """Each record as its type or category, then whichever of its telling fields it has."""
    fields = ("type", "category", "order_id", "new_option", "new_address", "reason_category")
    records = [event.record for turn in turns for event in turn.records]
    return [tuple(record[name] for name in fields if record.get(name)) for record in records]
