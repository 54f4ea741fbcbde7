from functools import lru_cache

import segno

from widgets.classroom.classroom import Classroom
from widgets.markup import Markup, tag


def invitation(classroom: Classroom) -> Markup:
    words = [
        tag("p", "soft", "Scan this, or open"),
        tag("p", "address", classroom.address.removeprefix("http://")),
        tag("p", "soft", "and type the code"),
        tag("p", "code", classroom.auth.spaced_code),
    ]
    picture = tag.img(src=_qr_code(classroom.qr_address), alt="A QR code that opens the class")
    return tag("div", "invitation", picture, tag.div(words))


@lru_cache(maxsize=4)
def _qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="white", border=3, omitsize=True)
