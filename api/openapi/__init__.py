"""The OpenAPI document, made from each route's Operation. The settings name these two."""

from api.openapi.document import finish
from api.openapi.operations import Schema

__all__ = ["Schema", "finish"]
