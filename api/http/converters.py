from django.urls import register_converter
from django.urls.converters import StringConverter


class IdConverter(StringConverter):
    """A UUID in any case, as lower-case text."""

    regex = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"

    def to_python(self, value: str) -> str:
        return value.lower()


def register() -> None:
    register_converter(IdConverter, "id")
