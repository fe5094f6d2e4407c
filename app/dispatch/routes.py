from fastapi import APIRouter

from app.accounts.auth import AS_ADMIN
from app.dispatch.queue import Language, WorkerInfo
from app.schemas import Page
from app.service import Services

router = APIRouter()


@router.get("/languages", tags=["runs"])
def list_languages(service: Services) -> Page[Language]:
    return Page[Language](items=service.queue.languages())


@router.get("/admin/workers", tags=["admin"], dependencies=[AS_ADMIN])
def list_workers(service: Services) -> Page[WorkerInfo]:
    """Every process that is judging now, with its runtimes."""
    return Page[WorkerInfo](items=service.queue.workers())
