"""What load balancers and monitoring ask."""

import sqlalchemy as sa
from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.core.parts import DatabaseDep, MetricsDep
from app.submissions.reading import queue_depth

router = APIRouter(tags=["operating"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
def ready(database: DatabaseDep) -> dict[str, str]:
    """The server answers only once its problems are loaded and its slots are up. 503 without its database."""
    with database.read() as connection:
        connection.execute(sa.select(1))
    return {"status": "ready"}


@router.get("/metrics", response_class=Response)
def report_metrics(database: DatabaseDep, metrics: MetricsDep) -> Response:
    metrics.queue_depth.set(queue_depth(database))
    return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)
