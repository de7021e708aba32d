"""The OpenAPI document, made from each route's Operation."""

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    pass


def finish(result, **_):
    return result
