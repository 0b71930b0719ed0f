"""A chat command, answered as the operation that it names."""

from typing import Annotated

from pydantic import Field

from rollwright.api.service import Service
from rollwright.campaigns.access import Caller
from rollwright.campaigns.requests import Roll
from rollwright.rules.commands import MAX_COMMAND, Command, Help, read_command
from rollwright.rules.house_rules import HouseRulesByGame, chosen, with_house_rules
from rollwright.rules.model import Json, Model
from rollwright.rules.operation import Lookup

_BLANK = dict.fromkeys(
    (
        *("command", "label", "operation", "revision", "input", "dice", "result", "odds", "text"),
        *("source", "seed", "aborted", "entry", "receipt", "earlier"),
    )
)


class ChatCommand(Model):
    """What a player typed."""

    text: Annotated[str, Field(max_length=MAX_COMMAND)]
    """Such as `wod 7 diff 8 # sneak`. `help` explains the rest."""
    roll: Roll | None = None
    """As for any play. Help, odds and look-ups log nothing, but use the campaign's house rules."""
    house_rules: HouseRulesByGame | None = None
    """For whichever game the text names."""


async def answer_command(
    service: Service, chat: ChatCommand, *, token: str | None, idempotency_key: str | None
) -> Json:
    """Every command's answer has the same fields, so that a bot needs one type for them."""
    command = read_command(chat.text)
    if isinstance(command, Help):
        return {**_BLANK, "command": "help", "operation": "help", "text": command.text}
    operation, roll = command.operation, chat.roll
    data = with_house_rules(operation, command.input, chosen(chat.house_rules))
    if isinstance(operation, Lookup):
        answer = await service.look_up(
            operation, await _at_table(service, command, data, roll, token)
        )
    elif command.odds:
        answer = await service.odds(operation, await _at_table(service, command, data, roll, token))
    else:
        if roll and roll.campaign and command.label:
            roll = roll.model_copy(update={"label": command.label})
        answer = await service.play(
            operation,
            data,
            roll,
            token=token,
            idempotency_key=idempotency_key,
            input_after=command.input_after,
        )
    return {**_BLANK, **answer, "command": command.canonical, "label": command.label}


async def _at_table(
    service: Service, command: Command, data: Json, roll: Roll | None, token: str | None
) -> Json:
    """The input under the campaign's house rules, so that the odds are those of the real roll."""
    if not (roll and roll.campaign and command.operation.takes_house_rules):
        return data
    reader = await service.hall.reader(Caller(roll.campaign, token))
    return with_house_rules(command.operation, data, reader.campaign.state.chosen_rules)
