"""Pictures and sounds to upload."""

import io
import wave

from PIL import Image


def picture(size=(40, 20), colour="teal", kind="PNG", **more):
    Image.new("RGB", size, colour).save(out := io.BytesIO(), kind, **more)
    return out.getvalue()


def tone(seconds, channels=1, rate=8000):
    with wave.open(out := io.BytesIO(), "wb") as sound:
        sound.setparams((channels, 2, rate, 0, "NONE", ""))
        sound.writeframes(
            b"".join((b"\x00\x20", b"\x00\xe0")[n // 8 % 2] * channels for n in range(int(seconds * rate)))
        )
    return out.getvalue()
