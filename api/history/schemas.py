from pydantic import Field, StrictInt

from api.http.schemas import MAX_VERSION
from games.engine.shapes import Shape


class AtVersion(Shape):
    version: StrictInt = Field(ge=1, le=MAX_VERSION)
