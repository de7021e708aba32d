"""The OpenAPI document, made from each route's Operation. The settings name these two."""

from api.schema.document import finish
from api.schema.operations import Schema

__all__ = ["Schema", "finish"]
