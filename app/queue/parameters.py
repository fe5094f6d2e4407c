"""The queue's parts, as routes receive them."""

from typing import Annotated

from app.core.parts import needs
from app.queue.hub import Hub
from app.queue.queue import Queue

HubDep = Annotated[Hub, needs(Hub)]
QueueDep = Annotated[Queue, needs(Queue)]
