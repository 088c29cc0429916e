"""The pictures in an export: a line for each JPEG, in base64."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.common.pictures import MAX_KEPT, Image
from rules.messages import _
from rules.refusal import Refusal, require
from rules.values import Model


class ImageLine(Model):
    """An image as the file has it."""

    id: Annotated[str, Field(max_length=32)]
    jpeg: Annotated[str, Field(max_length=4 * -(-MAX_KEPT // 3))]


def image_line(image: str, jpeg: bytes) -> dict[str, str]:
    """Return an image as the file has it."""
    return {"id": image, "jpeg": b64encode(jpeg).decode()}


def read_image(line: ImageLine, wanted: Mapping[str, Image]) -> tuple[str, bytes]:
    """Return an image's id and bytes, if it is one of those that the file's records describe."""
    from bot.maps.uploads import identify

    require(line.id in wanted, _("no Picture record has its id."))
    try:
        jpeg = b64decode(line.jpeg, validate=True)
    except ValueError:
        raise Refusal(_("it is not base64.")) from None
    require(identify(jpeg) == wanted[line.id], _("it is not the image that its Picture record describes."))
    return line.id, jpeg
